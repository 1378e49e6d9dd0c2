'use strict';
const assert = require('node:assert');
const crypto = require('node:crypto');
const { run } = require('../support.js');

const { subtle, KeyObject } = crypto;
const message = Buffer.alloc(100, 'message');
const RSA = { modulusLength: 1024, publicExponent: Uint8Array.of(1, 0, 1), hash: 'SHA-256' };

run(async () => {
  for (const [algorithm, digest, options] of [
    [{ name: 'ECDSA', namedCurve: 'P-384', hash: 'SHA-256' }, 'sha256', { dsaEncoding: 'ieee-p1363' }],
    [
      { name: 'RSA-PSS', ...RSA, saltLength: 20 },
      'sha256',
      { padding: crypto.constants.RSA_PKCS1_PSS_PADDING, saltLength: 20 },
    ],
    [{ name: 'Ed25519' }, null],
  ]) {
    const pair = await subtle.generateKey(algorithm, false, ['sign', 'verify']);
    const jwk = await subtle.exportKey('jwk', pair.publicKey);
    const signature = await subtle.sign(algorithm, structuredClone(pair.privateKey), message);
    assert.ok(crypto.verify(digest, message, { key: jwk, format: 'jwk', ...options }, signature));
    assert.ok(!(await subtle.verify(algorithm, pair.publicKey, signature, message.subarray(1))));
    await assert.rejects(subtle.exportKey('pkcs8', pair.privateKey), { name: 'InvalidAccessError' });
  }

  const [a, b] = await Promise.all([1, 2].map(() => subtle.generateKey('X25519', true, ['deriveBits'])));
  const shared = crypto.diffieHellman({ privateKey: KeyObject.from(b.privateKey), publicKey: KeyObject.from(a.publicKey) });
  assert.deepStrictEqual(Buffer.from(await subtle.deriveBits({ name: 'X25519', public: b.publicKey }, a.privateKey)), shared);

  // Only the last byte counts, so the third block's counter wraps without carrying.
  const key = await subtle.importKey('raw', shared, 'AES-CTR', false, ['encrypt']);
  const counter = Buffer.alloc(16, 1).fill(254, 15);
  const sealed = Buffer.from(await subtle.encrypt({ name: 'AES-CTR', counter, length: 8 }, key, message));
  const from = (last, data) => crypto.createCipheriv('aes-256-ctr', shared, Buffer.from(counter).fill(last, 15)).update(data);
  assert.deepStrictEqual(sealed, Buffer.concat([from(254, message.subarray(0, 32)), from(0, message.subarray(32))]));
});
