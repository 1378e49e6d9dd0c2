'use strict';
const assert = require('node:assert');
const { diff } = require('node:util');
const { seeded } = require('../support.js');

const random = seeded(3);
const word = () => Array.from({ length: Math.floor(random() * 9) }, () => 'abc'[Math.floor(random() * 3)]);

function commonLength(a, b) {
  let row = Array(b.length + 1).fill(0);
  for (const item of a)
    row = b.reduce((next, other, i) => [...next, item === other ? row[i] + 1 : Math.max(next[i], row[i + 1])], [0]);
  return row[b.length];
}

for (let i = 0; i < 500; i++) {
  const [a, b] = [word(), word()];
  const steps = diff(a, b);
  const without = (left) => steps.filter(([side]) => side !== left).map(([, item]) => item);
  assert.deepStrictEqual([without(-1), without(1)], [a, b]);
  assert.strictEqual(steps.filter(([side]) => side === 0).length, commonLength(a, b));
}
assert.strictEqual(diff('a'.repeat(50_000), 'b'.repeat(50_000)).length, 100_000);
