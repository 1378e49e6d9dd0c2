'use strict';
const assert = require('node:assert');
const { once } = require('node:events');
const http = require('node:http');
const net = require('node:net');
const { run } = require('../support.js');
const { listen, readText } = require('../net/support.js');

run(async () => {
  for (const rest of ['Content-Length: 9\r\n\r\npart', 'Transfer-Encoding: chunked\r\n\r\n4\r\npart\r\n']) {
    const server = net.createServer((socket) => socket.resume().end(`HTTP/1.1 200 OK\r\n${rest}`));
    const [response] = await once(http.get(await listen(server)), 'response');
    await assert.rejects(readText(response), { code: 'ECONNRESET', message: 'aborted' });
  }
});
