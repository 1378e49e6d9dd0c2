'use strict';
const assert = require('node:assert');
const http = require('node:http');
const { run } = require('../support.js');
const { exchange, listen } = require('../net/support.js');

run(async () => {
  const server = http.createServer({ keepAliveTimeout: 20, keepAliveTimeoutBuffer: 0 }, (request, response) => {
    // An answer may take longer than the connection may idle.
    setTimeout(() => response.end('slow'), 60);
  });
  assert.match(await exchange(await listen(server), 'GET / HTTP/1.1\r\nHost: a\r\n\r\n'), /keep-alive[^]*slow$/);
});
