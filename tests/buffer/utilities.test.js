'use strict';
const assert = require('node:assert');
const { isAscii, isLatin1, isUtf8, transcode } = require('node:buffer');

assert.deepStrictEqual(
  [isAscii(Buffer.from('é')), isUtf8(new ArrayBuffer(2)), isLatin1('é'), isLatin1('€')],
  [false, true, true, false],
);
assert.strictEqual(transcode(Buffer.from('é€'), 'utf8', 'latin1').toString('latin1'), 'é?');
assert.deepStrictEqual([Buffer.stringLength(Buffer.from('a😀')), Buffer.stringLength(Buffer.alloc(4), 'base64')], [3, 8]);
assert.deepStrictEqual([atob(' YW Jj\nZA== '), btoa('abcd')], ['abcd', 'YWJjZA==']);
for (const text of ['Y', 'YQ=', 'Y-8=']) assert.throws(() => atob(text), { name: 'InvalidCharacterError' });
assert.strictEqual(Buffer.from('hello').utf8Slice(1, 3), 'el');
assert.strictEqual(Buffer.allocUnsafe(10, 4096).length, 10);
