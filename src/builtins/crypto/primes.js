// generatePrime and checkPrime.
'use strict';
const { validateBoolean, validateInt32, validateObject } = require('../../runtime/validate.js');
const { errors, isBinary, shaping, viewOf } = require('./data.js');
const { fromBigInt, toBigInt } = require('./key.js');

const native = binding('keygen');

// In bytes: OpenSSL holds no such number.
const TOO_LONG = 2 ** 26;

/** @param {any} value @param {string} name @returns {any} Big-endian. */
function toDigits(value, name) {
  if (typeof value === 'bigint' && value < 0n) throw errors().outOfRange(name, '>= 0', value);
  if (typeof value === 'bigint') return fromBigInt(value);
  if (isBinary(value)) return viewOf(value);
  throw errors().invalidArgType(name, 'ArrayBuffer|TypedArray|Buffer|DataView|bigint', value);
}

/** @param {bigint} a @param {bigint} b */
function areCoprime(a, b) {
  while (b) [a, b] = [b, a % b];
  return a === 1n;
}

/** @param {any} size @param {any} options */
function planPrime(size, options = {}) {
  validateInt32(size, 'size', 1);
  validateObject(options, 'options');
  const { safe = false, bigint = false } = options;
  validateBoolean(safe, 'options.safe');
  validateBoolean(bigint, 'options.bigint');
  const [add, rem] = ['add', 'rem'].map((name) =>
    options[name] === undefined ? undefined : toDigits(options[name], `options.${name}`),
  );
  // With either of these the search would never end.
  if (add && toBigInt(add).toString(2).length > size)
    throw errors().codedError(RangeError, 'ERR_OUT_OF_RANGE', 'invalid options.add');
  if (add && rem && (toBigInt(add) <= toBigInt(rem) || !areCoprime(toBigInt(add), toBigInt(rem))))
    throw errors().codedError(RangeError, 'ERR_OUT_OF_RANGE', 'invalid options.rem');
  return { args: [size, safe, add, rem], shape: bigint ? toBigInt : (/** @type {ArrayBuffer} */ digits) => digits };
}

/** @param {number} size @param {any} options @param {any} [callback] */
function generatePrime(size, options, callback) {
  if (typeof options === 'function') [options, callback] = [undefined, options];
  const { args, shape } = planPrime(size, options);
  native.prime(...args, shaping(callback, shape));
}

/** @param {number} size @param {object} [options] */
function generatePrimeSync(size, options) {
  const { args, shape } = planPrime(size, options);
  return shape(native.prime(...args));
}

/** OpenSSL picks the number of rounds, whatever `checks` says. @param {unknown} candidate @param {any} options */
function toCandidate(candidate, options = {}) {
  const digits = toDigits(candidate, 'candidate');
  if (digits.length >= TOO_LONG) throw errors().codedError(Error, 'ERR_OSSL_BN_BIGNUM_TOO_LONG', 'bignum too long');
  validateObject(options, 'options');
  if (options.checks !== undefined) validateInt32(options.checks, 'options.checks', 0);
  return digits;
}

/** @param {unknown} candidate @param {any} options @param {any} [callback] */
function checkPrime(candidate, options, callback) {
  if (typeof options === 'function') [options, callback] = [undefined, options];
  native.isPrime(toCandidate(candidate, options), shaping(callback, Boolean));
}

/** @param {unknown} candidate @param {object} [options] @returns {boolean} */
const checkPrimeSync = (candidate, options) => native.isPrime(toCandidate(candidate, options));

module.exports = { checkPrime, checkPrimeSync, generatePrime, generatePrimeSync };
