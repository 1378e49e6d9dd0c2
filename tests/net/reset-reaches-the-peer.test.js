'use strict';
const assert = require('node:assert');
const net = require('node:net');
const { run } = require('../support.js');
const { exchange, listen } = require('./support.js');

run(async () => {
  const address = await listen(net.createServer((socket) => socket.once('data', () => socket.resetAndDestroy())));
  await assert.rejects(exchange(address, 'hi'), { code: 'ECONNRESET', syscall: 'read' });
});
