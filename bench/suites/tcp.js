'use strict';
const { once } = require('node:events');
const net = require('node:net');

const host = '127.0.0.1';

// Client and server share the process.
const against = (onConnection, run) => ({
  async setup() {
    const server = net.createServer({ noDelay: true }, onConnection);
    await once(server.listen(0, host), 'listening');
    return { host, port: server.address().port, noDelay: true };
  },
  run,
});

const together = (count, task) => (address) => Promise.all(Array.from({ length: count }, () => task(address)));

function bounce(address) {
  const socket = net.connect(address);
  let left = 5000;
  socket.on('data', (data) => (--left > 0 ? socket.write(data) : socket.end())).write(Buffer.alloc(64));
  return once(socket, 'close');
}

async function stream(address) {
  const socket = net.connect(address).resume();
  const chunk = Buffer.alloc(64 * 1024);
  for (let sent = 0; sent < 2 ** 30; sent += chunk.length) if (!socket.write(chunk)) await once(socket, 'drain');
  await once(socket.end(), 'close');
}

async function churn(address) {
  for (let i = 0; i < 300; i++) await once(net.connect(address).resume(), 'close');
}

module.exports = {
  'echo 80,000 small messages': against((socket) => socket.on('data', (data) => socket.write(data)), together(16, bounce)),
  'stream 1 GB': against((socket) => socket.resume(), stream),
  'open and close 4,800 connections': against((socket) => socket.end('bye'), together(16, churn)),
};
