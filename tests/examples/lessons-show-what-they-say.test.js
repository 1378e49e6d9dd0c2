'use strict';
const assert = require('node:assert');
const { runGyre } = require('../support.js');

function linesOf(name) {
  const { stdout, stderr, status } = runGyre([`${__dirname}/../../examples/${name}.js`]);
  assert.strictEqual(status, 0, stderr);
  return stdout.trim().split('\n');
}

// These number their lines in the order that they should come.
for (const [name, order] of Object.entries({
  'blocking-delays-timer': '123',
  'promise-before-timer': '123',
  'fetch-before-timer': '123',
  'order-in-io-callback': '12345',
})) {
  assert.strictEqual(
    linesOf(name)
      .map((line) => line[0])
      .join(''),
    order,
    name,
  );
}

const hashes = linesOf('five-hashes');
assert.strictEqual(hashes.length, 6);
assert.match(hashes[0], /^the file was read/);
assert.match(hashes[1], /^long hash/);

assert.ok(linesOf('loop-delay')[1].match(/worst (\d+) ms/)[1] >= 190);
