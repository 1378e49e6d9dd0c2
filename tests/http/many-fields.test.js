'use strict';
const assert = require('node:assert');
const http = require('node:http');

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
