'use strict';
const { once } = require('node:events');
const tls = require('node:tls');

const host = '127.0.0.1';
// Otherwise the system's OpenSSL configuration would choose, and not for every runtime.
const ecdhCurve = 'X25519';

// Client and server share the process.
const against = (onConnection, count, task) => ({
  async setup() {
    const identity = require('../servers/identity.js');
    const server = tls.createServer({ ...identity, ecdhCurve, noDelay: true }, onConnection);
    await once(server.listen(0, host), 'listening');
    return () => tls.connect({ host, port: server.address().port, ca: identity.cert, ecdhCurve }).setNoDelay(true);
  },
  run: (connect) => Promise.all(Array.from({ length: count }, () => task(connect))),
});

function bounce(connect) {
  const socket = connect();
  let left = 3000;
  socket.on('data', (data) => (--left > 0 ? socket.write(data) : socket.end())).write(Buffer.alloc(64));
  return once(socket, 'close');
}

async function stream(connect) {
  const socket = connect().resume();
  const chunk = Buffer.alloc(64 * 1024);
  for (let sent = 0; sent < 2 ** 29; sent += chunk.length) if (!socket.write(chunk)) await once(socket, 'drain');
  await once(socket.end(), 'close');
}

async function churn(connect) {
  for (let i = 0; i < 50; i++) await once(connect().resume(), 'close');
}

module.exports = {
  'echo 48,000 small messages': against((socket) => socket.on('data', (data) => socket.write(data)), 16, bounce),
  'stream 512 MB': against((socket) => socket.resume(), 1, stream),
  '400 handshakes': against((socket) => socket.end('bye'), 8, churn),
};
