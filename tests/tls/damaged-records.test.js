// A record that was changed on the way is an error, never data or a quiet end; and the server outlives any of it.
'use strict';
const assert = require('node:assert');
const { once } = require('node:events');
const net = require('node:net');
const tls = require('node:tls');
const { run } = require('../support.js');
const { authority, listen } = require('./support.js');

const { ca, issue } = authority();

run(async () => {
  const echo = (socket) => socket.on('error', () => {}).pipe(socket);
  const server = tls.createServer({ ...issue('server.test'), handshakeTimeout: 1000 }, echo);
  const address = await listen(server);

  let damages = false;
  const relay = await listen(
    net.createServer((near) => {
      const far = near.on('error', () => {}).pipe(net.connect(address));
      far.on('error', () => {}).on('data', (data) => near.write(damages ? data.fill(~data.at(-1), data.length - 1) : data));
      near.on('close', () => far.destroy());
    }),
  );
  const client = tls.connect({ ...relay, ca });
  client.write('first');
  await once(client, 'data');
  damages = true;
  client.on('data', assert.fail).on('end', assert.fail).write('second');
  assert.strictEqual((await once(client, 'error'))[0].code, 'ERR_SSL_DECRYPTION_FAILED_OR_BAD_RECORD_MAC');

  for (const [act, code] of [
    [(socket) => socket.write('GET / HTTP/1.1\r\n\r\n'), 'ERR_SSL_HTTP_REQUEST'],
    [(socket) => socket.end('\x16\x03\x01'), 'ECONNRESET'],
    [() => {}, 'ERR_TLS_HANDSHAKE_TIMEOUT'],
  ]) {
    act(
      net
        .connect(address)
        .on('error', () => {})
        .resume(),
    );
    assert.strictEqual((await once(server, 'tlsClientError'))[0].code, code);
  }
  assert.strictEqual(
    (
      await tls
        .connect({ ...address, ca })
        .end('alive')
        .toArray()
    ).join(''),
    'alive',
  );
});
