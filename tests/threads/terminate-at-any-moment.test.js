'use strict';
const assert = require('node:assert');
const { once } = require('node:events');
const { setTimeout: sleep } = require('node:timers/promises');
const { Worker } = require('node:worker_threads');
const { run, seeded } = require('../support.js');

// It is always in the midst of something: loading builtins, parsing, calling back from C, or cloning.
const SOURCE = `const { port1, port2 } = new MessageChannel();
const builtins = ['url', 'zlib', 'crypto', 'http', 'fs/promises', 'vm', 'assert', 'stream/web', 'os', 'v8', 'dns'];
port2.on('message', async ({ n }) => {
  require(builtins[n % builtins.length]);
  await null;
  new Intl.NumberFormat().format(JSON.parse(String(n)));
  try { require('vm').runInNewContext('null.x', {}, { timeout: 1 }); } catch (error) { String(error.stack); }
  const moved = new ArrayBuffer(64);
  port1.postMessage({ n: n + 1, moved, shared: new SharedArrayBuffer(8) }, [moved]);
});
port1.postMessage({ n: require('worker_threads').workerData });`;

const random = seeded(3);

async function stopOne(n) {
  const worker = new Worker(SOURCE, { eval: true, workerData: n });
  if (n % 4 > 0) await once(worker, 'online');
  await sleep(random() * 30);
  assert.strictEqual(await worker.terminate(), 1);
}

run(async () => {
  for (let n = 0; n < Number(process.argv[2] ?? 60); n += 2) await Promise.all([stopOne(n), stopOne(n + 1)]);
});
