'use strict';
const assert = require('node:assert');
const { once } = require('node:events');
const { Worker } = require('node:worker_threads');
const { run } = require('../support.js');

run(async () => {
  const cells = new BigInt64Array(new SharedArrayBuffer(16));
  assert.deepStrictEqual(Atomics.waitAsync(cells, 0, 1n), { async: false, value: 'not-equal' });
  assert.deepStrictEqual(Atomics.waitAsync(cells, 0, 0n, 0), { async: false, value: 'timed-out' });
  assert.throws(() => Atomics.wait(new Int32Array(4), 0, 0), TypeError);
  assert.throws(() => Atomics.notify(cells, 2), RangeError);

  // The oldest waiters are woken, and only those of that address.
  const woken = [];
  const waits = [1, 0, 1, 1].map((index, n) => Atomics.waitAsync(cells, index, 0n).value.then(() => woken.push(n)));
  const source = `const { parentPort, workerData } = require('node:worker_threads');
    parentPort.postMessage(Atomics.notify(workerData, 1, 2));
    parentPort.on('message', () => {});
    Atomics.waitAsync(workerData, 0, 0n);`;
  const worker = new Worker(source, { eval: true, workerData: cells });
  const [[count]] = await Promise.all([once(worker, 'message'), waits[0], waits[2]]);
  assert.deepStrictEqual([count, woken], [2, [0, 2]]);

  // A thread's waits end with it.
  await worker.terminate();
  assert.strictEqual(Atomics.notify(cells, 0), 1);
});
