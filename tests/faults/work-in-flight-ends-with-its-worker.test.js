// timeout: 120
'use strict';
const assert = require('node:assert');
const { once } = require('node:events');
const fs = require('node:fs');
const { Worker } = require('node:worker_threads');
const { run, tempFolder } = require('../support.js');

// Runs in the worker: starts one of everything, and keeps it all busy.
async function startEverything() {
  const { parentPort, workerData, Worker } = require('node:worker_threads');
  const [crypto, dgram, fs, http, zlib] = ['crypto', 'dgram', 'fs', 'http', 'zlib'].map((name) => require(name));
  const { once } = require('node:events');
  const { folder, ending } = workerData;
  const data = crypto.randomBytes(300_000);
  const repeat = (start) => start(() => repeat(start));

  const server = http.createServer((_, response) => repeat((next) => response.write(data, next)));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${server.address().port}/`;
  http.get(url, (response) => response.pipe(zlib.createGzip()).resume());
  globalThis.unread = await fetch(url);
  const udp = dgram.createSocket('udp4').bind(0, '127.0.0.1');
  await once(udp, 'listening');
  repeat((next) => udp.once('message', next).send('a', udp.address().port, '127.0.0.1'));

  fs.watch(folder, () => {});
  fs.watchFile(`${folder}/file`, { interval: 1 }, () => {});
  globalThis.open = [await fs.promises.open(`${folder}/held`, 'w'), fs.opendirSync(folder)];
  repeat((next) => fs.writeFile(`${folder}/file`, data, () => fs.readFile(`${folder}/file`, next)));
  repeat((next) => zlib.brotliCompress(data.subarray(0, 5000), next));
  repeat((next) => crypto.pbkdf2(data, 'salt', 1000, 32, 'sha256', next));
  repeat((next) => crypto.subtle.digest('SHA-256', data).then(next));

  const { port1, port2 } = new MessageChannel();
  repeat((next) => port2.once('message', () => setImmediate(next)) && port1.postMessage(data));
  new BroadcastChannel('everything').onmessage = () => {};
  new Worker('setInterval(() => {}, 1)', { eval: true });
  require('node:perf_hooks').monitorEventLoopDelay({ resolution: 1 }).enable();
  Atomics.waitAsync(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1e6);

  setTimeout(() => {
    if (ending === 'exit') process.exit(1);
    if (ending === 'throw') throw new Error('thrown');
    parentPort.postMessage('busy');
  }, 20);
}

async function runAndEnd(folder, ending) {
  const worker = new Worker(`(${startEverything})()`, { eval: true, workerData: { folder, ending } });
  worker.on('message', () => worker.terminate()).on('error', (error) => assert.strictEqual(error.message, 'thrown'));
  const [code] = await (ending === 'throw' ? new Promise((done) => worker.on('exit', (c) => done([c]))) : once(worker, 'exit'));
  assert.strictEqual(code, 1);
}

run(async () => {
  const folder = tempFolder();
  const descriptors = () => fs.readdirSync('/proc/self/fd').length;
  await runAndEnd(folder, 'terminate');
  const before = descriptors();
  for (const ending of ['terminate', 'exit', 'throw']) await runAndEnd(folder, ending);
  // A spare thread lingers for a moment, and a thread of the engine's may have started. A leak would show three times.
  for (let waits = 0; descriptors() > before + 1; waits++) {
    assert.ok(waits < 200, `${descriptors() - before} descriptors were left open`);
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
});
