// A worker can be ended with connections open, handshakes paused and pool jobs in flight.
'use strict';
const assert = require('node:assert');
const crypto = require('node:crypto');
const { once } = require('node:events');
const { duplexPair } = require('node:stream');
const tls = require('node:tls');
const { Worker, isMainThread, parentPort, workerData } = require('node:worker_threads');
const { run } = require('../support.js');
const { authority, listen } = require('./support.js');

async function keepBusy({ ca, identity }) {
  const SNICallback = (name, done) => name === 'stalled.test' || done();
  const server = tls.createServer({ ...identity, SNICallback }, (socket) => socket.pipe(socket));
  const address = await listen(server);
  const [near, far] = duplexPair();
  server.emit('connection', far);
  tls.connect({ ...address, ca, servername: 'stalled.test' }).write('never sent');
  for (const place of [address, { socket: near }]) {
    const client = tls.connect({ ...place, ca, servername: 'server.test' });
    client.pipe(client).write(Buffer.alloc(100_000));
    await once(client, 'data');
  }
  for (let i = 0; i < 50; i++) crypto.sign('sha256', ca, identity.key, () => {});
  crypto.createHmac('sha256', 'unfinished').update('a');
  parentPort.postMessage('busy');
}

if (isMainThread) {
  run(async () => {
    const { ca, issue } = authority();
    const identity = issue('server.test');
    for (let i = 0; i < 3; i++) {
      const worker = new Worker(__filename, { workerData: { ca, identity } });
      await once(worker, 'message');
      assert.strictEqual(await worker.terminate(), 1);
    }
  });
} else keepBusy(workerData);
