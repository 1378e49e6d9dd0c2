// To search further: gyre generated-programs-run-in-nodes-order.test.js SEED COUNT [NODE]
'use strict';
const assert = require('node:assert');
const { execFileSync } = require('node:child_process');

const [seed = '1', count = '100', node = 'node'] = process.argv.slice(2);
const args = [require.resolve('./fixtures/generated-programs.js'), seed, count];
const ordersUnder = (program) =>
  execFileSync(program, args, { encoding: 'utf8', maxBuffer: 2 ** 28 })
    .trimEnd()
    .split('\n');

const [expected, actual] = [node, process.execPath].map(ordersUnder);
assert.strictEqual(expected.length, Number(count) + 1);
expected.forEach((order, i) => assert.deepStrictEqual(actual[i]?.split(' '), order.split(' ')));
