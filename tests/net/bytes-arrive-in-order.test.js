'use strict';
const assert = require('node:assert');
const net = require('node:net');
const { run, seeded } = require('../support.js');
const { listen, readAll } = require('./support.js');

run(async () => {
  const address = await listen(net.createServer((socket) => socket.pipe(socket)));
  const random = seeded(1);
  const pieces = Array.from({ length: 200 }, (_, i) => Buffer.alloc(Math.floor(random() ** 4 * 400_000), 97 + (i % 26)));
  const socket = net.connect(address);
  for (const [i, piece] of pieces.entries()) socket.write(i % 3 ? piece : piece.toString());
  const expected = Buffer.concat(pieces);
  assert.strictEqual(socket.bytesWritten, expected.length);
  assert.ok((await readAll(socket.end())).equals(expected));
  assert.strictEqual(socket.bytesRead, expected.length);
});
