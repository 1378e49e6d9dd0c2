// Whenever a request is interrupted, on either side or by the end of its thread, it gives the whole body or an error.
'use strict';
const assert = require('node:assert');
const { once } = require('node:events');
const { Worker, isMainThread, parentPort, workerData } = require('node:worker_threads');
const { gzipSync } = require('node:zlib');
const { run, seeded } = require('../support.js');
const { serveHttp } = require('./servers.js');

const random = seeded(11);
const below = (limit) => Math.floor(random() * limit);
const later = (action, turns = below(8)) => (turns === 0 ? action() : setImmediate(later, action, turns - 1));
const SIZE = 300000;

async function attempt(url) {
  const controller = new AbortController();
  if (below(3) === 0) later(() => controller.abort());
  const body = [undefined, Buffer.alloc(SIZE), new Blob([Buffer.alloc(SIZE), 'end'])][below(3)];
  try {
    const response = await fetch(url, { method: 'POST', body, signal: controller.signal });
    if (below(5) === 0) return below(2) ? undefined : await response.body.cancel();
    const bytes = below(2) ? await response.bytes() : Buffer.concat(await Array.fromAsync(response.body));
    assert.strictEqual(bytes.length, SIZE);
  } catch (error) {
    assert.match(error.name, /^(AbortError|TypeError)$/);
  }
}

const attempts = (url, count) =>
  Promise.all(
    Array.from({ length: 8 }, async () => {
      for (let i = 0; i < count; i++) await attempt(url);
    }),
  );

if (isMainThread) {
  run(async () => {
    const plain = Buffer.from(Array.from({ length: SIZE }, () => below(16)));
    const packed = gzipSync(plain);
    const url = await serveHttp((request, response) => {
      const body = below(2) ? plain : packed;
      if (body === packed) response.setHeader('content-encoding', 'gzip');
      response.write(body.subarray(0, 1000));
      later(() => (below(5) ? response.end(body.subarray(1000)) : response.destroy()));
      request.resume();
    });
    await attempts(url, 40);
    for (let i = 0; i < 3; i++) {
      const worker = new Worker(__filename, { workerData: url });
      await once(worker, 'message');
      await worker.terminate();
    }
    // The bodies that were left unread are still waiting for the server.
    setImmediate(process.exit);
  });
} else {
  attempts(workerData, Infinity);
  attempts(workerData, 2).then(() => parentPort.postMessage('busy'));
}
