// However a message is cut up, it comes back whole; and an authenticated mode refuses any change to it.
'use strict';
const assert = require('node:assert');
const crypto = require('node:crypto');
const { seeded } = require('../support.js');

const random = seeded(2);
const bytes = (length) => Buffer.from(Array.from({ length }, () => random() * 256));

function feed(cipher, data, isWhole) {
  const parts = [];
  for (let at = 0, size; at < data.length || parts.length === 0; at += size) {
    size = isWhole ? data.length : Math.floor(random() * 6000);
    parts.push(cipher.update(data.subarray(at, at + size)));
  }
  parts.push(cipher.final());
  for (const part of parts) assert.strictEqual(part.buffer.byteLength, part.length);
  return Buffer.concat(parts);
}

for (const name of [
  'aes-128-cbc',
  'aes-256-ctr',
  'des-ede3-cbc',
  'aes-256-gcm',
  'aes-128-ccm',
  'aes-192-ocb',
  'chacha20-poly1305',
]) {
  const { keyLength, ivLength, mode } = crypto.getCipherInfo(name);
  const isAuthenticated = /gcm|ccm|ocb|poly/.test(name);
  for (const size of [0, 1, 16, 4095, 20000]) {
    const [key, iv, message] = [keyLength, ivLength, size].map(bytes);
    const start = (create) => {
      const cipher = create(name, key, iv, { authTagLength: 16 });
      return isAuthenticated ? cipher.setAAD(Buffer.from('header'), { plaintextLength: size }) : cipher;
    };
    const cipher = start(crypto.createCipheriv);
    const sealed = feed(cipher, message, mode === 'ccm');
    const tag = isAuthenticated && cipher.getAuthTag();
    const open = (data, given) => {
      const decipher = start(crypto.createDecipheriv);
      return feed(given ? decipher.setAuthTag(given) : decipher, data, mode === 'ccm');
    };
    assert.deepStrictEqual(open(sealed, tag), message, `${name} ${size}`);
    if (!isAuthenticated) continue;
    const flip = (data) => data.map((byte, i) => byte ^ (i === 0));
    assert.throws(() => open(sealed), Error);
    assert.throws(() => open(sealed, flip(tag)), /unable to authenticate/);
    assert.throws(() => open(sealed, tag.subarray(0, 4)), { code: 'ERR_CRYPTO_INVALID_AUTH_TAG' });
    if (size > 0) assert.throws(() => open(flip(sealed), tag), /unable to authenticate/);
  }
}

const unfed = crypto.createDecipheriv('aes-128-ccm', bytes(16), bytes(12), { authTagLength: 16 }).setAuthTag(bytes(16));
assert.throws(() => unfed.final(), /unable to authenticate/);

// NIST SP 800-38C, example 3: its nonce has the length that OpenSSL declares for CCM, but does not start out with.
const counting = (first, length) => Buffer.from(Array.from({ length }, (_, i) => first + i));
const ccm = crypto.createCipheriv('aes-128-ccm', counting(0x40, 16), counting(0x10, 12), { authTagLength: 8 });
const sealed = feed(ccm.setAAD(counting(0, 20), { plaintextLength: 24 }), counting(0x20, 24), true);
assert.strictEqual(
  Buffer.concat([sealed, ccm.getAuthTag()]).toString('hex'),
  'e3b201a9f5b71a7a9b1ceaeccd97e70b6176aad9a4428aa5484392fbc1b09951',
);
