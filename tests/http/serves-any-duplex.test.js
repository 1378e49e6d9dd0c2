'use strict';
const assert = require('node:assert');
const { once } = require('node:events');
const http = require('node:http');
const stream = require('node:stream');
const { run } = require('../support.js');
const { readText } = require('../net/support.js');

run(async () => {
  const server = http.createServer(async (request, response) => response.end(`got ${await readText(request)}`));
  const [near, far] = stream.duplexPair();
  server.emit('connection', far);
  const request = http.request({ method: 'PUT', createConnection: () => near }).end('this');
  assert.strictEqual(await readText((await once(request, 'response'))[0]), 'got this');
});
