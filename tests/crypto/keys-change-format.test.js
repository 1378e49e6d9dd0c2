// A key survives each format and a structured clone, and a public key never shows its private half.
'use strict';
const assert = require('node:assert');
const crypto = require('node:crypto');

const KINDS = [['rsa', { modulusLength: 1024 }, 'pkcs1'], ['ec', { namedCurve: 'P-521' }, 'sec1'], ['ed25519'], ['x448']];

for (const [kind, options, ownType] of KINDS) {
  const { privateKey, publicKey } = crypto.generateKeyPairSync(kind, options);
  const encrypted = { cipher: 'aes-128-cbc', passphrase: 'pässword' };
  const forms = (types) => [{ format: 'jwk' }, ...types.flatMap((type) => ['pem', 'der'].map((format) => ({ type, format })))];
  const privateForms = forms(['pkcs8', ownType ?? 'pkcs8']).concat(
    forms(['pkcs8'])
      .slice(1)
      .map((form) => ({ ...form, ...encrypted })),
  );
  for (const form of privateForms) {
    const input = { ...form, key: privateKey.export(form) };
    assert.ok(crypto.createPrivateKey(input).equals(privateKey));
    assert.ok(crypto.createPublicKey(input).equals(publicKey));
    if (form.cipher) assert.throws(() => crypto.createPrivateKey({ ...input, passphrase: 'wrong' }), Error);
  }
  for (const form of forms(kind === 'rsa' ? ['spki', 'pkcs1'] : ['spki'])) {
    const input = { ...form, key: publicKey.export(form) };
    assert.ok(crypto.createPublicKey(input).equals(publicKey));
    assert.throws(() => crypto.createPrivateKey(input), Error);
  }
  assert.strictEqual(publicKey.export({ format: 'jwk' }).d, undefined);
  assert.throws(() => publicKey.export({ format: 'pem', type: 'pkcs8' }), { code: 'ERR_INVALID_ARG_VALUE' });
  for (const key of [privateKey, publicKey]) assert.ok(structuredClone(key).equals(key));
}

const pem = crypto.generateKeyPairSync('ed25519').privateKey.export({ type: 'pkcs8', format: 'pem' });
for (const saved of [`\ufeff${pem}`, pem.replaceAll('\n', '\r\n'), `a note\n${pem}`]) {
  assert.ok(crypto.createPrivateKey(saved).equals(crypto.createPrivateKey(pem)));
}
