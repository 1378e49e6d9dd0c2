'use strict';
const assert = require('node:assert');
const { once } = require('node:events');
const { setTimeout } = require('node:timers/promises');
const zlib = require('node:zlib');
const { run } = require('../support.js');

const SIZE = 2 ** 26;
const packed = zlib.gzipSync(Buffer.alloc(SIZE));

run(async () => {
  const gunzip = zlib.createGunzip().end(packed);
  await once(gunzip, 'readable');
  await setTimeout(50);
  assert.ok(gunzip.bytesWritten < packed.length / 10);
  assert.ok(gunzip.readableLength <= 2 * gunzip.readableHighWaterMark);
  let total = 0;
  for await (const chunk of gunzip) total += chunk.length;
  assert.strictEqual(total, SIZE);
});
