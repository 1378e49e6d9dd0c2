'use strict';
const assert = require('node:assert');
const { once } = require('node:events');
const net = require('node:net');
const { run } = require('../support.js');
const { serveRaw } = require('./servers.js');

const OK = 'HTTP/1.1 200 OK\r\n';

run(async () => {
  for (const [reply, message, code] of [
    ['', 'fetch failed', 'UND_ERR_SOCKET'],
    ['junk\r\n\r\n', 'fetch failed', 'HPE_INVALID_CONSTANT'],
    [`${OK}a: ${'a'.repeat(20000)}\r\n\r\n`, 'fetch failed', 'UND_ERR_HEADERS_OVERFLOW'],
    [`${OK}content-length: 1\r\ncontent-length: 2\r\n\r\nab`, 'fetch failed', 'HPE_UNEXPECTED_CONTENT_LENGTH'],
    [`${OK}content-length: 1\r\ntransfer-encoding: chunked\r\n\r\n0\r\n\r\n`, 'fetch failed', /^HPE_/],
    ['HTTP/1.1 101 Go\r\nconnection: upgrade\r\nupgrade: x\r\n\r\n', 'fetch failed', 'UND_ERR_SOCKET'],
    [`${OK}content-length: 5\r\n\r\nab`, 'terminated', 'UND_ERR_SOCKET'],
    [`${OK}connection: close\r\ncontent-length: 5\r\n\r\nab`, 'terminated', 'UND_ERR_RES_CONTENT_LENGTH_MISMATCH'],
    [`${OK}connection: close\r\ntransfer-encoding: chunked\r\n\r\n1\r\na\r\n`, 'terminated', 'UND_ERR_SOCKET'],
    [`${OK}transfer-encoding: chunked\r\n\r\n1\r\na\r\nz`, 'terminated', 'HPE_INVALID_CHUNK_SIZE'],
    [`${OK}content-length: 9007199254740000\r\n\r\nab`, 'terminated', 'UND_ERR_SOCKET'],
  ]) {
    const url = await serveRaw((socket) => socket.end(reply));
    for (const read of [(response) => response.text(), (response) => Array.fromAsync(response.body)]) {
      const error = await fetch(url)
        .then(read)
        .then(assert.fail, (reason) => reason);
      assert.deepStrictEqual([error.name, error.message], ['TypeError', message], reply);
      assert.match(error.cause.code, new RegExp(code), reply);
    }
  }

  // Interim responses are skipped, and a body may end with the connection.
  const lenient = await serveRaw((socket) => socket.end(`HTTP/1.1 103 Hints\r\nlink: x\r\n\r\n${OK}\r\nall of it`));
  const response = await fetch(lenient);
  assert.deepStrictEqual([response.status, [...response.headers], await response.text()], [200, [], 'all of it']);

  const gone = net.createServer().listen(0, '127.0.0.1');
  await once(gone, 'listening');
  const { port } = gone.address();
  gone.close();
  await assert.rejects(fetch(`http://127.0.0.1:${port}`), ({ cause }) => cause.code === 'ECONNREFUSED' && cause.port === port);
});
