'use strict';
const dgram = require('node:dgram');
const { once } = require('node:events');

const host = '127.0.0.1';

module.exports = {
  async 'echo 50,000 datagrams, 16 at a time'() {
    const [server, client] = [dgram.createSocket('udp4'), dgram.createSocket('udp4')];
    await once(server.bind(0, host), 'listening');
    const { port } = server.address();
    let left = 50_000;
    server.on('message', (message, from) => server.send(message, from.port, from.address));
    client.on('message', (message) => (--left > 0 ? client.send(message, port, host) : left === 0 && client.close()));
    for (let i = 0; i < 16; i++) client.send(Buffer.alloc(64), port, host);
    await once(client, 'close');
    server.close();
  },
};
