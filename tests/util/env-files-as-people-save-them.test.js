'use strict';
const assert = require('node:assert');
const { parseEnv } = require('node:util');

const lines = ['# note', 'A=1 # one', ' export B = "x\\ny" ', "C='#", "2'", 'no assignment', '=3', 'D="open', 'E=é=', 'A=last'];
const expected = { __proto__: null, A: 'last', B: 'x\ny', C: '#\n2', D: '"open', E: 'é=' };
assert.deepStrictEqual(parseEnv(lines.join('\n')), expected);
assert.deepStrictEqual(parseEnv(`\ufeff${lines.join('\r\n')}\r\n`), expected);
assert.deepStrictEqual(parseEnv(lines.join('\r')), expected);
assert.throws(() => parseEnv(), { code: 'ERR_INVALID_ARG_TYPE' });
