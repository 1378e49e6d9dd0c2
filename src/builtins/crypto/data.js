// How data goes into the bindings, and how results come back.
'use strict';
const { Buffer } = require('buffer');

if (require('../../runtime/settings.js').hasOption('--openssl-legacy-provider')) binding('providers').loadLegacy();

const errors = () => require('../../runtime/errors.js');
const { isView } = ArrayBuffer;

/** @typedef {ArrayBufferView | ArrayBufferLike} Binary */
/** @typedef {string | Binary} Data A string stands for its UTF-8. */
/** @typedef {(error: Error | null, result?: any) => void} Callback */

/** @type {(value: unknown) => value is ArrayBufferLike} */
const isBuffer = (value) =>
  value instanceof ArrayBuffer || (typeof value === 'object' && require('util/types').isAnyArrayBuffer(value));

/** @type {(value: unknown) => value is Binary} */
const isBinary = (value) => isView(value) || isBuffer(value);

/** @param {Binary} data @returns {any} A Buffer over the same memory. */
const viewOf = (data) => (isView(data) ? Buffer.from(data.buffer, data.byteOffset, data.byteLength) : Buffer.from(data));

/** @param {Data} data @returns {number} */
const sizeOf = (data) => (typeof data === 'string' ? Buffer.byteLength(data) : data.byteLength);

/** @param {string} text @param {any} encoding @returns {Data} */
function decode(text, encoding) {
  if (encoding === undefined || encoding === 'utf8' || encoding === 'buffer') return text;
  return Buffer.from(text, encoding);
}

/** @param {unknown} value @param {string} name @param {unknown} [encoding] @returns {Data} */
function toData(value, name, encoding) {
  if (typeof value === 'string') return decode(value, encoding);
  if (isBinary(value)) return value;
  throw errors().invalidArgType(name, 'string|ArrayBuffer|Buffer|TypedArray|DataView', value);
}

/** @param {unknown} value @param {string} name @param {unknown} [encoding] @returns {any} A Buffer. */
function toBuffer(value, name, encoding) {
  const data = toData(value, name, encoding);
  return typeof data === 'string' ? Buffer.from(data) : viewOf(data);
}

/** What update() takes: an unknown encoding means UTF-8. @param {unknown} data @param {unknown} encoding @returns {Data} */
function toChunk(data, encoding, name = 'data') {
  if (typeof data !== 'string') {
    if (isView(data)) return data;
    throw errors().invalidArgType(name, 'string|Buffer|TypedArray|DataView', data);
  }
  if (encoding === undefined || encoding === 'utf8' || !Buffer.isEncoding(encoding)) return data;
  if (data.length % 2 === 1 && String(encoding).toLowerCase() === 'hex') {
    throw errors().invalidArgValue('encoding', encoding, `is invalid for data of length ${data.length}`);
  }
  return Buffer.from(data, encoding);
}

/** @param {unknown} key @param {unknown} [encoding] @returns {Data} */
function toSecret(key, encoding, name = 'key') {
  if (typeof key === 'string') return decode(key, encoding);
  return isBinary(key) ? key : require('./key-object.js').secretOf(key, name);
}

/** @param {ArrayBuffer} result @param {unknown} [encoding] @returns {any} A Buffer, or a string if an encoding is named. */
function encode(result, encoding) {
  const buffer = Buffer.from(result);
  return encoding && encoding !== 'buffer' ? buffer.toString(encoding) : buffer;
}

/** As `encode`, for memory that must not be handed out. @param {Binary} data @param {unknown} [encoding] */
function encodeCopy(data, encoding) {
  const copy = Buffer.allocUnsafeSlow(data.byteLength);
  copy.set(data instanceof Uint8Array ? data : viewOf(data));
  return encoding && encoding !== 'buffer' ? copy.toString(encoding) : copy;
}

/** @param {any} callback @param {(result: any) => unknown} shape @returns {Callback} */
function shaping(callback, shape = encode) {
  if (typeof callback !== 'function') throw errors().invalidArgType('callback', 'function', callback);
  return (error, result) => (error ? callback(error) : callback(null, shape(result)));
}

/** @param {string} code Without its prefix. @param {string} message @param {new (message: string) => Error} Kind */
const cryptoError = (code, message, Kind = Error) => errors().codedError(Kind, `ERR_CRYPTO_${code}`, message);

/** @param {string} first @param {string} second */
function incompatiblePair(first, second) {
  const message = `Option "${first}" cannot be used in combination with option "${second}"`;
  return errors().codedError(TypeError, 'ERR_INCOMPATIBLE_OPTION_PAIR', message);
}

module.exports = {
  cryptoError,
  encode,
  encodeCopy,
  errors,
  incompatiblePair,
  isBinary,
  isBuffer,
  shaping,
  sizeOf,
  toBuffer,
  toChunk,
  toData,
  toSecret,
  viewOf,
};
