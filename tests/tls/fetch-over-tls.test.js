// fetch reuses its TLS connection, and a body that is cut short or damaged is an error.
'use strict';
const assert = require('node:assert');
const https = require('node:https');
const tls = require('node:tls');
const { run } = require('../support.js');
const { authority, listen } = require('./support.js');

const { ca, issue } = authority();
const identity = issue('server.test');
tls.setDefaultCACertificates([ca]);

run(async () => {
  const sockets = new Set();
  const { host, port } = await listen(
    https.createServer(identity, (request, response) => sockets.add(request.socket) && request.pipe(response)),
  );
  for (const body of ['a', 'b'.repeat(2_000_000), 'c']) {
    assert.strictEqual(await (await fetch(`https://${host}:${port}`, { method: 'POST', body })).text(), body);
  }
  assert.strictEqual(sockets.size, 1);

  const junk = Buffer.concat([Buffer.of(23, 3, 3, 0, 32), Buffer.alloc(32)]);
  for (const [field, spoil] of [
    ['Content-Length: 100', (transport) => transport.end()],
    ['Connection: close', (transport) => transport.end(junk)],
  ]) {
    let transport;
    const server = tls.createServer(identity, (socket) => {
      socket.on('error', () => {}).once('data', () => socket.write(`HTTP/1.1 200 OK\r\n${field}\r\n\r\npart`));
    });
    const address = await listen(server.on('connection', (socket) => (transport = socket)));
    const response = await fetch(`https://${host}:${address.port}`);
    spoil(transport);
    await assert.rejects(response.text(), TypeError);
  }
});
