// Megabytes go both ways, intact, over a socket that was upgraded in mid-life, over a Duplex, and over another TLS socket.
'use strict';
const assert = require('node:assert');
const { randomBytes } = require('node:crypto');
const { once } = require('node:events');
const net = require('node:net');
const { duplexPair } = require('node:stream');
const tls = require('node:tls');
const { run } = require('../support.js');
const { authority, listen } = require('./support.js');

const { ca, issue } = authority();
const identity = issue('server.test');
const message = randomBytes(3_000_000);

const serve = (transport) => new tls.TLSSocket(transport, { isServer: true, ...identity });
const secure = (socket) => tls.connect({ socket, ca, servername: 'server.test' });
const echo = (socket) => socket.pipe(socket);

async function checkEcho(client) {
  client.write(message.subarray(0, 10));
  client.end(message.subarray(10));
  assert.ok(Buffer.concat(await client.toArray()).equals(message));
}

run(async () => {
  const upgrade = (socket) => socket.once('data', () => echo(serve(socket.write('S') && socket)));
  const plain = net.connect({ ...(await listen(net.createServer({ allowHalfOpen: true }, upgrade))), allowHalfOpen: true });
  plain.write('STARTTLS');
  await once(plain, 'data');
  await checkEcho(secure(plain));

  const [near, far] = duplexPair();
  echo(serve(far));
  await checkEcho(secure(near));

  const address = await listen(tls.createServer({ ...identity, allowHalfOpen: true }, (outer) => echo(serve(outer))));
  await checkEcho(secure(tls.connect({ ...address, ca })));
});
