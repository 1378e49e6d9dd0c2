'use strict';
const assert = require('node:assert');
const { once } = require('node:events');
const http = require('node:http');
const net = require('node:net');
const { run } = require('../support.js');
const { listen } = require('../net/support.js');

// Gives the events of a request and its response, until the connection has closed.
async function eventsOf(text, handle) {
  const events = [];
  const server = http.createServer((request, response) => {
    for (const name of ['aborted', 'end', 'error', 'close']) request.on(name, () => events.push(`request ${name}`));
    for (const name of ['finish', 'close']) response.on(name, () => events.push(`response ${name}`));
    handle(request, response, events);
  });
  net
    .connect(await listen(server))
    .resume()
    .end(text);
  const [socket] = await once(server, 'connection');
  await new Promise((resolve) => socket.on('close', () => setImmediate(resolve)));
  return events.join(', ');
}

run(async () => {
  assert.strictEqual(
    await eventsOf('GET / HTTP/1.0\r\n\r\n', (request, response, events) => response.end(() => events.push('callback'))),
    'callback, response finish, request end, response close, request close',
  );
  assert.strictEqual(
    await eventsOf('PUT / HTTP/1.0\r\nContent-Length: 1\r\n\r\nx', (request, response, events) => {
      request.resume().on('end', () => response.end());
      queueMicrotask(() => events.push('microtask'));
    }),
    'microtask, request end, response finish, request close, response close',
  );
  assert.strictEqual(
    await eventsOf('GET / HTTP/1.0\r\n\r\n', () => {}),
    'request aborted, response close, request error, request close',
  );
});
