'use strict';
const assert = require('node:assert');
const http = require('node:http');
const { run } = require('../support.js');
const { exchange, listen } = require('../net/support.js');

run(async () => {
  const server = http.createServer((request, response) => response.end(request.url));
  let seen = '';
  server.on('connection', (socket) => socket.on('data', (chunk) => (seen += chunk)));
  const request = 'GET /path HTTP/1.0\r\n\r\n';
  assert.match(await exchange(await listen(server), request), /\r\n\r\n\/path$/);
  assert.strictEqual(seen, request);
});
