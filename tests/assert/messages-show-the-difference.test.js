'use strict';
const assert = require('node:assert');

function messageOf(action) {
  try {
    action();
  } catch (error) {
    return error.message;
  }
  throw new Error('it passed');
}

assert.strictEqual(
  messageOf(() => assert.deepStrictEqual({ a: [1, 2] }, { a: [1, 2, 3] })),
  'Expected values to be strictly deep-equal:\n+ actual - expected\n\n  {\n    a: [\n      1,\n      2,\n-     3\n    ]\n  }\n',
);
assert.strictEqual(
  messageOf(() => assert.strictEqual('abcdefgh', 'abcdxfgh', 'item %d', 2)),
  "item 2\n+ actual - expected\n\n+ 'abcdefgh'\n- 'abcdxfgh'\n       ^\n",
);
assert.strictEqual(
  messageOf(() => assert.ok(')'.length > 1)),
  "The expression evaluated to a falsy value:\n\n  assert.ok(')'.length > 1)\n",
);
assert.partialDeepStrictEqual({ a: [1, 2, 3], b: new Set([{ c: 1, d: 2 }]) }, { a: [1, 3], b: new Set([{ c: 1 }]) });
assert.match(
  messageOf(() => assert.partialDeepStrictEqual([1, 2], [2, 1])),
  /partially/,
);
