// pbkdf2, scrypt and hkdf.
'use strict';
const { validateInt32, validateInteger, validateString, validateUint32 } = require('../../runtime/validate.js');
const { cryptoError, encode, errors, incompatiblePair, shaping, sizeOf, toData, toSecret } = require('./data.js');
const { requireDigest } = require('./digester.js');

const native = binding('kdf');

const MOST_HKDF_INFO = 1024;
const MOST_HKDF_BLOCKS = 255;
const SCRYPT_MEMORY = 32 << 20;

/** @param {unknown} password @param {unknown} salt @param {unknown} iterations @param {unknown} keylen @param {any} digest */
function pbkdf2Arguments(password, salt, iterations, keylen, digest) {
  validateString(digest, 'digest');
  const inputs = [toData(password, 'password'), toData(salt, 'salt')];
  validateInt32(iterations, 'iterations', 1);
  validateInt32(keylen, 'keylen', 0);
  return [inputs[0], inputs[1], iterations, keylen, requireDigest(digest).handle];
}

/** @type {(password: unknown, salt: unknown, iterations: number, keylen: number, digest: any, callback: unknown) => void} */
function pbkdf2(password, salt, iterations, keylen, digest, callback) {
  const name = typeof digest === 'function' ? undefined : digest;
  native.pbkdf2(...pbkdf2Arguments(password, salt, iterations, keylen, name), shaping(callback));
}

/** @type {(password: unknown, salt: unknown, iterations: number, keylen: number, digest: string) => Uint8Array} */
function pbkdf2Sync(password, salt, iterations, keylen, digest) {
  return encode(native.pbkdf2(...pbkdf2Arguments(password, salt, iterations, keylen, digest)));
}

/** A cost has two names, and 0 means its default. @type {(options: any, name: string, alias: string) => number} */
function scryptCost(options, name, alias) {
  const { [name]: byName, [alias]: byAlias } = options ?? {};
  if (byName !== undefined && byAlias !== undefined) throw incompatiblePair(name, alias);
  const cost = byName === undefined ? byAlias : byName;
  if (cost !== undefined) validateUint32(cost, byName === undefined ? alias : name);
  return cost;
}

/** @param {unknown} password @param {unknown} salt @param {unknown} keylen @param {any} options */
function scryptArguments(password, salt, keylen, options) {
  const inputs = [toData(password, 'password'), toData(salt, 'salt')];
  validateInt32(keylen, 'keylen', 0);
  const cost = scryptCost(options, 'N', 'cost') || 16384;
  const blockSize = scryptCost(options, 'r', 'blockSize') || 8;
  const parallelization = scryptCost(options, 'p', 'parallelization') || 1;
  const { maxmem = 0 } = options ?? {};
  validateInteger(maxmem, 'maxmem', 0);
  return [...inputs, keylen, cost, blockSize, parallelization, maxmem || SCRYPT_MEMORY];
}

/** @type {(password: unknown, salt: unknown, keylen: number, options: unknown, callback?: unknown) => void} */
function scrypt(password, salt, keylen, options, callback = undefined) {
  const args = scryptArguments(password, salt, keylen, callback === undefined ? undefined : options);
  native.scrypt(...args, shaping(callback === undefined ? options : callback));
}

/** @type {(password: unknown, salt: unknown, keylen: number, options?: object) => Uint8Array} */
function scryptSync(password, salt, keylen, options = undefined) {
  return encode(native.scrypt(...scryptArguments(password, salt, keylen, options)));
}

/** @param {any} name @param {any} ikm @param {unknown} salt @param {unknown} info @param {any} length */
function hkdfArguments(name, ikm, salt, info, length) {
  validateString(name, 'digest');
  const key = toSecret(ikm, undefined, 'ikm');
  const inputs = [toData(salt, 'salt'), toData(info, 'info')];
  validateInteger(length, 'length', 0);
  const infoSize = sizeOf(inputs[1]);
  if (infoSize > MOST_HKDF_INFO) throw errors().outOfRange('info', `no more than ${MOST_HKDF_INFO} bytes`, infoSize);
  const digest = requireDigest(name);
  if (length > MOST_HKDF_BLOCKS * digest.size) throw cryptoError('INVALID_KEYLEN', 'Invalid key length', RangeError);
  return [digest.handle, key, ...inputs, length];
}

/** @type {(digest: string, ikm: unknown, salt: unknown, info: unknown, length: number, callback: unknown) => void} */
function hkdf(digest, ikm, salt, info, length, callback) {
  native.hkdf(
    ...hkdfArguments(digest, ikm, salt, info, length),
    shaping(callback, (bits) => bits),
  );
}

/** @type {(digest: string, ikm: unknown, salt: unknown, info: unknown, length: number) => ArrayBuffer} */
function hkdfSync(digest, ikm, salt, info, length) {
  return native.hkdf(...hkdfArguments(digest, ikm, salt, info, length));
}

module.exports = { hkdf, hkdfSync, pbkdf2, pbkdf2Sync, scrypt, scryptSync };
