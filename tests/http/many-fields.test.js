'use strict';
const assert = require('node:assert');
const http = require('node:http');
const { run } = require('../support.js');
const { exchange, listen } = require('../net/support.js');

const message = new http.OutgoingMessage();
for (let i = 0; i < 100; i++) message.setHeader(`X-${i}`, i);
for (const i of [0, 50, 99]) message.removeHeader(`x-${i}`);
message.setHeader('x-1', 'replaced').appendHeader('X-2', 'added').setHeader('Last', '');
assert.strictEqual(message.getHeaderNames().length, 98);
assert.deepStrictEqual(message.getRawHeaderNames().slice(-2), ['X-98', 'Last']);
assert.deepStrictEqual(
  ['X-1', 'x-2', 'x-50'].map((name) => message.getHeader(name)),
  ['replaced', [2, 'added'], undefined],
);
assert.throws(() => message.setHeader('X-1', ['fine', 'a\r\nb']), { code: 'ERR_INVALID_CHAR' });

run(async () => {
  const server = Object.assign(
    http.createServer((request, response) => response.end()),
    { maxHeadersCount: 2 },
  );
  const address = await listen(server);
  assert.match(await exchange(address, 'GET / HTTP/1.0\r\nA:\r\nB:\r\n\r\n'), /^HTTP\/1.1 200/);
  assert.match(await exchange(address, 'GET / HTTP/1.0\r\nA:\r\nB:\r\nC:\r\n\r\n'), /^HTTP\/1.1 431/);
});
