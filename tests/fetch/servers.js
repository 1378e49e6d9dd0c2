// Servers for the fetch and WebSocket tests. None keeps the process alive.
'use strict';
const { once } = require('node:events');

async function listen(server, scheme = 'http') {
  server.on('connection', (socket) => socket.on('error', () => {}).unref());
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return `${scheme}://127.0.0.1:${server.address().port}`;
}

const serveHttp = (handler) => listen(require('node:http').createServer(handler));

// Calls `onRequest(socket, text)` for each piece that a client sends.
const serveRaw = (onRequest) =>
  listen(require('node:net').createServer((socket) => socket.on('data', (data) => onRequest(socket, data.toString('latin1')))));

module.exports = { listen, serveHttp, serveRaw };
