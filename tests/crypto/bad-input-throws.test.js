// Damaged keys, certificates and signatures throw or fail, and leave no error behind for the next call.
'use strict';
const assert = require('node:assert');
const crypto = require('node:crypto');
const fs = require('node:fs');
const tls = require('node:tls');
const { seeded, tempFolder } = require('../support.js');
const { authority } = require('../tls/support.js');

delete process.env.NODE_EXTRA_CA_CERTS;
const random = seeded(3);
const certificate = new crypto.X509Certificate(authority().issue('a.test', 'DNS:a.test,IP:::1,email:a@a.test').cert);
const { privateKey, publicKey } = crypto.generateKeyPairSync('ec', { namedCurve: 'P-256' });
const message = Buffer.from('message');
const signature = crypto.sign('sha256', message, privateKey);

function damaged(data) {
  const copy = Buffer.from(data);
  copy[Math.floor(random() * copy.length)] ^= 1 + random() * 255;
  return random() < 0.2 ? copy.subarray(0, random() * copy.length) : copy;
}

const readers = [
  [certificate.raw, (data) => new crypto.X509Certificate(data).toLegacyObject()],
  ...[
    [privateKey, 'pkcs8', crypto.createPrivateKey],
    [publicKey, 'spki', crypto.createPublicKey],
  ].map(([key, type, create]) => [
    key.export({ type, format: 'der' }),
    (data) => create({ key: data, type, format: 'der' }).export({ format: 'jwk' }),
  ]),
];
for (const [data, read] of readers) {
  let refused = 0;
  for (let i = 0; i < 200; i++) {
    try {
      read(damaged(data));
    } catch (error) {
      assert.match(error.code, /^ERR_(OSSL|CRYPTO)_/, error.stack);
      refused++;
    }
  }
  assert.ok(refused > 20);
}
for (let i = 0; i < 100; i++) assert.ok(!crypto.verify('sha256', message, publicKey, damaged(signature)));

// A context with a store of its own indexes the system's bundle afresh.
process.env.SSL_CERT_FILE = `${tempFolder()}/bundle.pem`;
for (let i = 0; i < 200; i++) {
  const der = Buffer.concat([damaged(certificate.raw.subarray(0, 120)), certificate.raw.subarray(120)]);
  fs.writeFileSync(
    process.env.SSL_CERT_FILE,
    `-----BEGIN CERTIFICATE-----\n${der.toString('base64')}\n-----END CERTIFICATE-----\n`,
  );
  tls.createSecureContext({ allowPartialTrustChain: true });
}
assert.throws(() => crypto.createPrivateKey('no key'), { code: 'ERR_OSSL_UNSUPPORTED' });
