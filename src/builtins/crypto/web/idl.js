// Web IDL's conversions, for the types that Web Crypto takes.
'use strict';
const { errors, isBinary, viewOf } = require('../data.js');
const { slotsOf } = require('./crypto-key.js');

/** @typedef {(value: any, name: string) => any} Converter `name` is what an error calls the value. */

/** @param {string} code @param {string} message */
const typeError = (code, message) => errors().codedError(TypeError, code, message);

/** @type {Converter} */
function string(value, name) {
  if (typeof value === 'symbol')
    throw typeError('ERR_INVALID_ARG_TYPE', `${name} is a Symbol and cannot be converted to a string.`);
  return `${value}`;
}

/** With [EnforceRange]. @param {number} bits @returns {Converter} */
const unsigned = (bits) => (value, name) => {
  const number = typeof value === 'bigint' || typeof value === 'symbol' ? NaN : Math.trunc(+value);
  if (!Number.isFinite(number)) throw typeError('ERR_INVALID_ARG_TYPE', `${name} is not a finite number.`);
  if (number >= 0 && number < 2 ** bits) return number + 0;
  throw typeError('ERR_OUT_OF_RANGE', `${name} is outside the expected range of 0 to ${2 ** bits - 1}.`);
};

/** @param {any} data */
function isShared(data) {
  const buffer = ArrayBuffer.isView(data) ? data.buffer : data;
  return !(buffer instanceof ArrayBuffer) && require('util/types').isSharedArrayBuffer(buffer);
}

/** @type {Converter} */
function bufferSource(value, name) {
  if (!isBinary(value))
    throw typeError('ERR_INVALID_ARG_TYPE', `${name} is not instance of ArrayBuffer, Buffer, TypedArray, or DataView.`);
  if (!isShared(value)) return value;
  throw typeError('ERR_INVALID_ARG_TYPE', `${name} is a view on a SharedArrayBuffer, which is not allowed.`);
}

/** For bytes that are read only after other work has finished. @type {Converter} */
const copiedBytes = (value, name) => new Uint8Array(viewOf(bufferSource(value, name)));

/** @type {Converter} */
function bigInteger(value, name) {
  if (require('util/types').isUint8Array(value)) return copiedBytes(value, name);
  throw typeError('ERR_INVALID_ARG_TYPE', `${name} is not an Uint8Array object.`);
}

/** @type {(value: unknown, name: string) => import('./crypto-key.js').Slots} */
function cryptoKey(value, name) {
  const slots = slotsOf(value);
  if (slots === undefined) throw typeError('ERR_INVALID_ARG_TYPE', `${name} is not of type CryptoKey.`);
  return slots;
}

/** @param {string} type @param {string[]} choices @returns {Converter} */
const enumeration = (type, choices) => (value, name) => {
  const choice = string(value, name);
  if (choices.includes(choice)) return choice;
  throw typeError('ERR_INVALID_ARG_VALUE', `${name} '${choice}' is not a valid enum value of type ${type}.`);
};

/** @param {Converter} convert @returns {Converter} */
const sequence = (convert) => (value, name) => {
  if (Object(value) !== value || typeof value[Symbol.iterator] !== 'function') {
    throw typeError('ERR_INVALID_ARG_TYPE', `${name} can not be converted to sequence.`);
  }
  return Array.from(value, (item, i) => convert(item, `${name}, index ${i}`));
};

/**
 * @param {string} type
 * @param {Record<string, Converter>} required
 * @param {Record<string, Converter>} [optional]
 * @returns {Converter}
 */
function dictionary(type, required, optional = {}) {
  const members = Object.entries({ ...required, ...optional }).sort(([a], [b]) => (a < b ? -1 : 1));
  return (value, name) => {
    if (value != null && Object(value) !== value)
      throw typeError('ERR_INVALID_ARG_TYPE', `${name} can not be converted to a dictionary`);
    /** @type {Record<string, unknown>} */
    const converted = {};
    for (const [key, convert] of members) {
      const member = value?.[key];
      if (member === undefined && Object.hasOwn(required, key)) {
        throw typeError(
          'ERR_MISSING_OPTION',
          `${name} can not be converted to '${type}' because '${key}' is required in '${type}'.`,
        );
      }
      converted[key] = member === undefined ? undefined : convert(member, `'${key}' of '${type}' (${name})`);
    }
    return converted;
  };
}

const USAGES = ['encrypt', 'decrypt', 'sign', 'verify', 'deriveKey', 'deriveBits', 'wrapKey', 'unwrapKey'];
const KEM_USAGES = ['encapsulateBits', 'decapsulateBits', 'encapsulateKey', 'decapsulateKey'];
const JWK_STRINGS = 'kty use alg crv x y d n e p q dp dq qi k'.split(' ').map((name) => [name, string]);

module.exports = {
  USAGES,
  bigInteger,
  bufferSource,
  copiedBytes,
  cryptoKey,
  dictionary,
  jsonWebKey: dictionary('JsonWebKey', {}, { ...Object.fromEntries(JWK_STRINGS), key_ops: sequence(string), ext: Boolean }),
  keyFormat: enumeration('KeyFormat', ['raw', 'raw-public', 'raw-secret', 'raw-private', 'raw-seed', 'pkcs8', 'spki', 'jwk']),
  keyUsages: sequence(enumeration('KeyUsage', [...USAGES, ...KEM_USAGES])),
  octet: unsigned(8),
  string,
  unsignedShort: unsigned(16),
  unsignedLong: unsigned(32),
};
