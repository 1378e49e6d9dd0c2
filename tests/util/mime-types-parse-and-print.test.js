'use strict';
const assert = require('node:assert');
const { MIMEType } = require('node:util');

const type = new MIMEType(' Text/HTML ; Charset="utf\\-8" x; charset=other; bad name=1; empty=; q="a;b" ');
assert.strictEqual(type.essence, 'text/html');
assert.deepStrictEqual(Object.fromEntries(type.params), { charset: 'utf-8', q: 'a;b' });
assert.strictEqual(JSON.stringify(type), JSON.stringify('text/html;charset=utf-8;q="a;b"'));
for (const text of ['', 'text', 'text/', '/html', 'a b/c'])
  assert.throws(() => new MIMEType(text), { code: 'ERR_INVALID_MIME_SYNTAX' });
