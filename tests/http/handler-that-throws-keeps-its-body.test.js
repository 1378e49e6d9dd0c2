'use strict';
const assert = require('node:assert');
const http = require('node:http');
const { called, run } = require('../support.js');
const { exchange, listen } = require('../net/support.js');

process.once(
  'uncaughtException',
  called((error) => assert.strictEqual(error.message, 'thrown')),
);

run(async () => {
  const server = http.createServer((request, response) => {
    request.pipe(response);
    throw new Error('thrown');
  });
  assert.match(await exchange(await listen(server), 'PUT / HTTP/1.0\r\nContent-Length: 4\r\n\r\nbody'), /\r\n\r\nbody$/);
});
