'use strict';
const assert = require('node:assert');
const http = require('node:http');
const { run } = require('../support.js');
const { exchange, listen } = require('../net/support.js');

run(async () => {
  const requests = [];
  const server = http.createServer((request, response) => {
    requests.push(request);
    if (request.url === '/untouched') response.end();
    else setImmediate(() => request.on('end', () => response.end()).resume());
  });
  const address = await listen(server);
  for (const path of ['/untouched', '/late']) await exchange(address, `GET ${path} HTTP/1.0\r\nA: 1\r\na: 2\r\n\r\n`);
  for (const request of requests) {
    assert.deepStrictEqual([request.readableEnded, request.destroyed, request.aborted], [true, true, false]);
    assert.deepStrictEqual(request.headers, { a: '1, 2' });
  }
});
