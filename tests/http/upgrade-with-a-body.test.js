'use strict';
const assert = require('node:assert');
const { once } = require('node:events');
const http = require('node:http');
const { run } = require('../support.js');
const { exchange, listen, readText } = require('../net/support.js');

run(async () => {
  const server = http.createServer().on('upgrade', async (request, socket) => {
    const body = await readText(request);
    const [rest] = await once(socket, 'data');
    socket.end(`${body} then ${rest}`);
  });
  const head = 'PUT / HTTP/1.1\r\nHost: a\r\nConnection: upgrade\r\nUpgrade: b\r\nContent-Length: 4\r\n\r\n';
  assert.strictEqual(await exchange(await listen(server), `${head}bodyrest`), 'body then rest');
});
