'use strict';
const assert = require('node:assert');
const { once } = require('node:events');
const { run } = require('../support.js');
const { serveRaw } = require('./servers.js');

run(async () => {
  const sockets = new Set();
  let extra = '';
  let after = '';
  const url = await serveRaw((socket) => {
    sockets.add(socket);
    socket.write(`HTTP/1.1 200 OK\r\n${extra}content-length: 2\r\n\r\nok${after}`);
  });
  async function connectionsAfter(count, init) {
    for (let i = 0; i < count; i++) assert.strictEqual(await (await fetch(url, init)).text(), 'ok');
    return sockets.size;
  }
  assert.strictEqual(await connectionsAfter(5), 1);

  // A response that is never read does not hold its connection.
  await fetch(url);
  assert.strictEqual(await connectionsAfter(1), 1);

  // The client has had no turn of the loop in which to hear of this.
  [...sockets][0].destroy();
  assert.strictEqual(await connectionsAfter(1, { method: 'POST' }), 2);

  assert.strictEqual(await connectionsAfter(2, { headers: { connection: 'close' } }), 3);
  extra = 'keep-alive: timeout=1\r\n';
  assert.strictEqual(await connectionsAfter(2), 5);

  // What follows a response must not answer the next request.
  [extra, after] = ['', 'HTTP/1.1 200 OK\r\ncontent-length: 2\r\n\r\nno'];
  assert.strictEqual(await connectionsAfter(2), 7);

  [extra, after] = ['keep-alive: timeout=3\r\n', ''];
  await connectionsAfter(1);
  await once([...sockets].at(-1).ref(), 'end');
});
