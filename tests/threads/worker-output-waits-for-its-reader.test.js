'use strict';
const assert = require('node:assert');
const { once } = require('node:events');
const { setTimeout: sleep } = require('node:timers/promises');
const { Worker } = require('node:worker_threads');
const { run } = require('../support.js');

const CHUNKS = 200;
const SOURCE = `const { workerData: made } = require('node:worker_threads');
function* chunks() { while (Atomics.add(made, 0, 1) < ${CHUNKS}) yield Buffer.alloc(65536); }
require('node:stream').Readable.from(chunks()).pipe(process.stdout);`;

run(async () => {
  const made = new Int32Array(new SharedArrayBuffer(4));
  const worker = new Worker(SOURCE, { eval: true, stdout: true, workerData: made });
  const exited = once(worker, 'exit');
  while (Atomics.load(made, 0) < 10) await sleep(5);
  await sleep(100);
  assert(Atomics.load(made, 0) < CHUNKS / 2);
  let size = 0;
  for await (const chunk of worker.stdout) size += chunk.length;
  assert.deepStrictEqual([size, await exited], [CHUNKS * 65536, [0]]);
});
