// node:crypto. Each family, and OpenSSL with it, loads when one of its names is first read.
'use strict';
const { defineLazy } = require('../../runtime/lazy.js');

/** @type {Record<string, any>} */
const crypto = {};

const errors = () => require('../../runtime/errors.js');

// By the script that exports them.
const EXPORTS = {
  cipher: 'Cipheriv Decipheriv createCipheriv createDecipheriv',
  'cipher-list': 'getCipherInfo getCiphers',
  constants: 'constants',
  curves: 'getCurves',
  'diffie-hellman':
    'DiffieHellman DiffieHellmanGroup createDiffieHellman createDiffieHellmanGroup diffieHellman getDiffieHellman',
  digester: 'getHashes',
  ecdh: 'ECDH createECDH',
  generate: 'generateKey generateKeyPair generateKeyPairSync generateKeySync',
  hash: 'Hash Hmac createHash createHmac hash timingSafeEqual',
  kdf: 'hkdf hkdfSync pbkdf2 pbkdf2Sync scrypt scryptSync',
  'key-object': 'KeyObject createPrivateKey createPublicKey createSecretKey',
  primes: 'checkPrime checkPrimeSync generatePrime generatePrimeSync',
  random: 'getRandomValues randomBytes randomFill randomFillSync randomInt randomUUID randomUUIDv7',
  signature: 'Sign Verify createSign createVerify privateDecrypt privateEncrypt publicDecrypt publicEncrypt sign verify',
  x509: 'Certificate X509Certificate parsePKCS12',
};

for (const [script, names] of Object.entries(EXPORTS)) {
  for (const name of names.split(' ')) defineLazy(crypto, name, () => require(`builtins/crypto/${script}`)[name]);
}
for (const name of ['prng', 'pseudoRandomBytes', 'rng']) defineLazy(crypto, name, () => crypto.randomBytes, false);
defineLazy(crypto, 'webcrypto', () => require('./web/index.js').crypto);
defineLazy(crypto, 'subtle', () => crypto.webcrypto.subtle);

/** @param {() => Error} makeError */
const refusing = (makeError) => () => {
  throw makeError();
};

for (const name of ['createMac', 'getMacs', 'setEngine'])
  crypto[name] = refusing(() => errors().notImplemented(`crypto.${name}`));

// What OpenSSL 3.0 lacks is refused as Node refuses it when it is built on that version.
const argon2 = refusing(() => errors().codedError(Error, 'ERR_CRYPTO_ARGON2_NOT_SUPPORTED', 'Argon2 algorithm not supported'));
const kem = refusing(() => errors().codedError(Error, 'ERR_CRYPTO_KEM_NOT_SUPPORTED', 'KEM is not supported'));

Object.assign(crypto, {
  argon2,
  argon2Sync: argon2,
  encapsulate: kem,
  decapsulate: kem,
  getFips: () => 0,
  /** @param {unknown} enable */
  setFips(enable) {
    if (enable) throw errors().notImplemented('FIPS mode');
  },
  secureHeapUsed: () => ({ total: 0, used: 0, utilization: NaN, min: 2 }),
});

module.exports = crypto;
