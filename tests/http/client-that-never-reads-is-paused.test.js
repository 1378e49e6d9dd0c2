'use strict';
const assert = require('node:assert');
const { once } = require('node:events');
const http = require('node:http');
const net = require('node:net');
const { run } = require('../support.js');
const { listen } = require('../net/support.js');

run(async () => {
  const body = Buffer.alloc(20_000);
  const server = http.createServer((request, response) => response.end(body));
  const client = net
    .connect(await listen(server))
    .pause()
    .on('error', () => {});
  client.write('GET / HTTP/1.1\r\nHost: a\r\n\r\n'.repeat(200_000));
  const [socket] = await once(server, 'connection');
  await once(socket, 'pause');
  await new Promise((resolve) => setTimeout(resolve, 50));
  assert.ok(socket.bytesRead < 500_000, `read ${socket.bytesRead} bytes`);
  client.destroy();
  socket.destroy();
});
