'use strict';
const assert = require('node:assert');
const dgram = require('node:dgram');
const { on } = require('node:events');
const { called, run } = require('../support.js');

run(async () => {
  const server = dgram.createSocket('udp4');
  const { port } = server.bindSync({ address: '127.0.0.1' });
  const client = dgram.createSocket('udp4').on('close', called());
  const COUNT = 50;
  for (let i = 0; i < COUNT; i++) client.send(`.${i}.`, 1, `${i}`.length, port, '127.0.0.1', called(assert.ifError));
  client.close();

  const messages = [];
  for await (const [message] of on(server, 'message')) if (messages.push(message) === COUNT) break;
  assert.deepStrictEqual(messages.map(Number), [...Array(COUNT).keys()]);
  server.close();
});
