// The key inside a KeyObject or a CryptoKey.
'use strict';
const { cryptoError, errors, viewOf } = require('./data.js');

const native = binding('key');

/**
 * @typedef {object} Key
 * @property {'secret' | 'public' | 'private'} type
 * @property {any} material A secret's ArrayBuffer, or an EVP_PKEY. That of a public key may hold the private half too.
 */

/** @param {import('./data.js').Data} data @returns {Key} */
const secretKey = (data) => ({ type: 'secret', material: native.keepSecret(data) });

/** @param {Key} key @returns {Key} */
const publicHalf = ({ material }) => ({ type: 'public', material });

/** @param {Key} key @returns {string} "rsa", "ec", "ed25519" and so on. */
const kindOf = (key) => native.kind(key.material);

/** @param {Key} key @returns {string | undefined} */
const curveOf = (key) => native.part(key.material, 'group');

/** @param {Key} key @param {string} name OpenSSL's. @param {number} [width] @returns {any} A Buffer. */
const partOf = (key, name, width) => viewOf(native.part(key.material, name, width));

/** @param {any} digits Big-endian. */
const toBigInt = (digits) => BigInt(`0x0${viewOf(digits).toString('hex')}`);

/** @param {bigint} value @returns {any} Big-endian. */
function fromBigInt(value) {
  const hex = value.toString(16);
  return require('buffer').Buffer.from(hex.length % 2 ? `0${hex}` : hex, 'hex');
}

/** @param {string} kind @param {Record<string, unknown>} parts By OpenSSL's names. @returns {Key | undefined} */
function assemble(kind, parts) {
  const material = native.assemble(kind, { __proto__: null, ...parts });
  return material && { type: parts.priv || parts.d ? 'private' : 'public', material };
}

/** @param {Key} key @returns {Record<string, any>} */
function detailsOf(key) {
  const kind = kindOf(key);
  const modulusLength = native.bits(key.material);
  if (kind === 'ec') return curveOf(key) ? { namedCurve: curveOf(key) } : {};
  if (kind === 'dsa') return { modulusLength, divisorLength: toBigInt(partOf(key, 'q')).toString(2).length };
  if (kind !== 'rsa' && kind !== 'rsa-pss') return {};
  return { modulusLength, publicExponent: toBigInt(partOf(key, 'e')), ...native.restrictions(key.material) };
}

/** @param {Key} key @param {string[]} types */
function requireType(key, ...types) {
  if (types.includes(key.type)) return key;
  const message = `Invalid key object type ${key.type}, expected ${errors().listOf(types)}.`;
  throw cryptoError('INVALID_KEY_OBJECT_TYPE', message, TypeError);
}

module.exports = { assemble, curveOf, detailsOf, fromBigInt, kindOf, partOf, publicHalf, requireType, secretKey, toBigInt };
