'use strict';
const assert = require('node:assert');
const { once } = require('node:events');
const { setTimeout } = require('node:timers/promises');
const tls = require('node:tls');
const { run } = require('../support.js');
const { authority, listen } = require('./support.js');

const { ca, issue } = authority();
const TOTAL = 200 * 2 ** 20;
const chunk = Buffer.alloc(2 ** 16);
let written = 0;

async function flood(socket) {
  for (; written < TOTAL; written += chunk.length) if (!socket.write(chunk)) await once(socket, 'drain');
  socket.end();
}

run(async () => {
  const client = tls.connect({ ...(await listen(tls.createServer(issue('server.test'), flood))), ca });
  await once(client, 'readable');
  for (let before; before !== written; await setTimeout(50)) before = written;
  assert.ok(written < TOTAL / 4, `${written} bytes were taken`);
  assert.ok(client.readableLength < 2 ** 18);
  let received = 0;
  for await (const data of client) received += data.length;
  assert.strictEqual(received, TOTAL);
});
