'use strict';
const assert = require('node:assert');
const { AsyncLocalStorage } = require('node:async_hooks');
const { once } = require('node:events');
const { Worker } = require('node:worker_threads');
const { called, run } = require('../support.js');
const path = require('./build.js').build('sample');
const addon = require(path);

const storage = new AsyncLocalStorage();
const small = Uint8Array.of(1, 2, 3);
const onIncremented = called((view) => assert.deepStrictEqual([storage.getStore(), ...view], ['caller', 2, 3, 4]));
storage.run('caller', () => addon.increment(small, onIncremented));
// The engine moves a small array's bytes when its buffer is first asked for; the addon's pointer must survive that.
assert.strictEqual(small.buffer.byteLength, 3);

run(async () => {
  const order = [];
  await addon.countOnThread(2000, (n) => {
    order.push(2 * n);
    queueMicrotask(() => order.push(2 * n + 1));
  });
  assert.deepStrictEqual(order, [...Array(4000).keys()]);

  const program = `
    const { parentPort, workerData } = require('node:worker_threads');
    require(workerData).countOnThread(2 ** 30, (n) => n === 10 && parentPort.postMessage(n));`;
  const worker = new Worker(program, { eval: true, workerData: path });
  await once(worker, 'message');
  assert.strictEqual(await worker.terminate(), 1);
});
