// node:crypto. Each family, and OpenSSL with it, loads when one of its names is first read.
'use strict';
const { defineLazy } = require('../../runtime/lazy.js');

// By the script that exports them.
const EXPORTS = {
  digester: 'getHashes',
  hash: 'Hash Hmac createHash createHmac hash timingSafeEqual',
  kdf: 'hkdf hkdfSync pbkdf2 pbkdf2Sync scrypt scryptSync',
  random: 'getRandomValues randomBytes randomFill randomFillSync randomInt randomUUID randomUUIDv7',
};

for (const [script, names] of Object.entries(EXPORTS)) {
  for (const name of names.split(' ')) defineLazy(exports, name, () => require(`builtins/crypto/${script}`)[name]);
}
for (const name of ['prng', 'pseudoRandomBytes', 'rng']) defineLazy(exports, name, () => exports.randomBytes, false);
