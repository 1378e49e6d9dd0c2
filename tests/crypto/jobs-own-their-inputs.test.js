// What a program does to its buffers after starting a job changes nothing.
'use strict';
const assert = require('node:assert');
const crypto = require('node:crypto');
const { promisify } = require('node:util');
const { run } = require('../support.js');

const { privateKey } = crypto.generateKeyPairSync('ed25519');
const calls = {
  pbkdf2: (data) => [data, data, 2000, 32, 'sha256'],
  scrypt: (data) => [data, data, 32, { N: 1024 }],
  hkdf: (data) => ['sha256', data, data, data, 32],
  sign: (data) => [null, data, privateKey],
};

run(async () => {
  for (const [name, argumentsFor] of Object.entries(calls)) {
    const data = new Uint8Array(1000).fill(7);
    const expected = (crypto[`${name}Sync`] ?? crypto[name])(...argumentsFor(data));
    const result = promisify(crypto[name])(...argumentsFor(data));
    data.fill(0).buffer.transfer(0);
    assert.deepStrictEqual(await result, expected, name);
  }
  const target = new Uint8Array(64);
  const filled = promisify(crypto.randomFill)(target);
  target.buffer.transfer(0);
  assert.strictEqual((await filled).length, 0);
});
