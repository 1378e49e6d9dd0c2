'use strict';
const assert = require('node:assert');
const { once } = require('node:events');
const { Worker } = require('node:worker_threads');
const { run } = require('../support.js');

const SOURCE = `const shared = new Int32Array(new SharedArrayBuffer(1 << 20)).fill(7);
const moved = new Uint8Array(1 << 20).fill(9);
require('node:worker_threads').parentPort.postMessage({ shared, moved }, [moved.buffer]);`;

run(async () => {
  const kept = [];
  for (let i = 0; i < 8; i++) {
    const worker = new Worker(SOURCE, { eval: true });
    const [[message]] = await Promise.all([once(worker, 'message'), once(worker, 'exit')]);
    kept.push(message);
  }
  for (const { shared, moved } of kept) {
    assert(shared.buffer instanceof SharedArrayBuffer && shared.buffer.byteLength === 1 << 20);
    assert(shared.every((n) => n === 7) && moved.every((n) => n === 9));
  }
});
