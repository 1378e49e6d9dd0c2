'use strict';
const assert = require('node:assert');

const buffer = Buffer.from('abcabcabc');
assert.deepStrictEqual([buffer.indexOf('bc', 2, 6), buffer.indexOf('bc', 2, 5), buffer.indexOf(99, 0, 2)], [4, -1, -1]);
assert.deepStrictEqual([buffer.lastIndexOf('bc', 8, 8), buffer.lastIndexOf(97, -4), buffer.lastIndexOf('a', -10)], [4, 3, -1]);
assert.strictEqual(Buffer.from('\u6100\u0000a', 'utf16le').indexOf('a', 'utf16le'), 4);

// Near misses everywhere: a search that compared at each offset would not end.
const haystack = Buffer.alloc(2 ** 24, 'a');
const needle = Buffer.concat([Buffer.alloc(2 ** 20, 'a'), Buffer.from('b')]);
assert.deepStrictEqual([haystack.indexOf(needle), haystack.lastIndexOf(needle)], [-1, -1]);
