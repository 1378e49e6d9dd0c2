'use strict';
const assert = require('node:assert');
const { once } = require('node:events');
const net = require('node:net');
const { run } = require('../support.js');
const { listen } = require('./support.js');

run(async () => {
  const address = await listen(net.createServer((socket) => socket.end('abcdefg')));
  let text = '';
  const callback = (count, buffer) => void (text += buffer.toString('latin1', 0, count));
  await once(net.connect({ ...address, onread: { buffer: Buffer.alloc(3), callback } }), 'close');
  assert.strictEqual(text, 'abcdefg');
});
