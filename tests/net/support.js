// What the socket and HTTP tests share.
'use strict';
const { once } = require('node:events');
const net = require('node:net');

const host = '127.0.0.1';

// Starts a server that does not keep the test alive, and gives its address.
async function listen(server) {
  await once(server.listen(0, host), 'listening');
  return { host, port: server.unref().address().port };
}

async function readAll(stream) {
  const chunks = [];
  for await (const chunk of stream) chunks.push(chunk);
  return Buffer.concat(chunks);
}

const readText = async (stream) => (await readAll(stream)).toString('latin1');

// Sends raw text, and gives all that comes back before the server hangs up.
function exchange(address, text) {
  const socket = net.connect(address);
  socket.write(text);
  return readText(socket);
}

module.exports = { exchange, host, listen, readAll, readText };
