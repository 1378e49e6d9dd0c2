'use strict';
const assert = require('node:assert');
const { pathToFileURL } = require('node:url');
const { Pool } = require('gyre:pool');
const { run } = require('../support.js');

const filename = require.resolve('./fixtures/tasks.js');

run(async () => {
  const pool = new Pool({ filename, minThreads: 1, maxThreads: 2, workerData: { site: 'north' } });
  const sums = await Promise.all(Array.from({ length: 3000 }, (_, a) => pool.run({ a, b: 1 })));
  assert.deepStrictEqual(
    sums,
    Array.from({ length: 3000 }, (_, a) => a + 1),
  );
  assert.deepStrictEqual((await pool.run(null, { name: 'who' })).workerData, { site: 'north' });

  assert.deepStrictEqual(await pool.run([1, 'fail'], { name: 'echo' }), [1, 'fail']);
  assert.strictEqual(await pool.run(Object.assign([1, 'fail'], { a: 1, b: 2 })), 3);

  const numbers = Float64Array.of(1, 2.5);
  assert.deepStrictEqual(await pool.run(numbers, { name: 'double', transferList: [numbers.buffer] }), Float64Array.of(2, 5));
  assert.strictEqual(numbers.length, 0);
  const other = pathToFileURL(require.resolve('./fixtures/tasks.mjs'));
  assert.strictEqual(await pool.run(2, { filename: other }), 6);
  assert.strictEqual(await pool.run(2, { filename: other, name: 'negate' }), -2);

  await pool.run(20, { name: 'sleep' });
  assert.strictEqual(pool.completed, 3007);
  assert(pool.runTime.max >= 19 && pool.runTime.p50 < pool.runTime.max && pool.histogram.waitTime.count === 3007);
  assert(pool.utilization > 0 && pool.utilization <= 1);

  const second = new Pool({ filename: other });
  assert.deepStrictEqual(await Promise.all([second.run(1), pool.run({ a: 1, b: 1 })]), [3, 2]);
  // Neither pool is closed: an idle one lets the process end.
});
