'use strict';
const assert = require('node:assert');
const http = require('node:http');
const net = require('node:net');
const { run } = require('../support.js');
const { listen, readText } = require('../net/support.js');

const answer = (body) => `HTTP/1.1 200 OK\r\nContent-Length: ${body.length}\r\n\r\n${body}`;

run(async () => {
  const server = net.createServer((socket) => socket.on('data', () => socket.write(answer('asked') + answer('unasked'))));
  const options = { ...(await listen(server)), agent: new http.Agent({ keepAlive: true, maxSockets: 1 }) };
  const get = () => new Promise((resolve) => http.get(options, (response) => resolve(readText(response))));
  assert.deepStrictEqual(await Promise.all([get(), get()]), ['asked', 'asked']);
});
