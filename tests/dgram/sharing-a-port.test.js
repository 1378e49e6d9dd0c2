'use strict';
const assert = require('node:assert');
const dgram = require('node:dgram');
const { once } = require('node:events');
const { run } = require('../support.js');

run(async () => {
  const [first, second, third] = [true, true, false].map((reusePort) => dgram.createSocket({ type: 'udp4', reusePort }));
  await once(first.bind(0, '127.0.0.1'), 'listening');
  const { port } = first.address();
  await once(second.bind(port, '127.0.0.1'), 'listening');
  await assert.rejects(once(third.bind(port, '127.0.0.1'), 'listening'), { message: `bind EADDRINUSE 127.0.0.1:${port}` });
  for (const socket of [first, second, third]) socket.close();
});
