// Random bytes, integers and UUIDs.
'use strict';
const { Buffer } = require('buffer');
const { nextTick } = require('../../runtime/dispatch.js');
const { validateBoolean, validateFunction, validateNumber, validateObject } = require('../../runtime/validate.js');
const { errors, isBinary, shaping, viewOf } = require('./data.js');

const { fill, below, uuids } = binding('random');

const LARGEST_SIZE = 2 ** 31 - 1;
const LARGEST_RANGE = 2 ** 48 - 1;
const MOST_WEB_BYTES = 65536;

/** @param {any} count @param {string} name @param {number} unit @param {number} most @returns {number} In bytes. */
function byteCount(count, name, unit, most) {
  validateNumber(count, name);
  validateNumber(count * unit, name, 0, Math.min(most, LARGEST_SIZE));
  return (count * unit) >>> 0;
}

/** @param {number} size @param {unknown} [callback] */
function randomBytes(size, callback) {
  const length = byteCount(size, 'size', 1, LARGEST_SIZE);
  if (callback !== undefined) return binding('pooled_random').bytes(length, shaping(callback));
  const buffer = Buffer.alloc(length);
  fill(buffer, 0, length);
  return buffer;
}

/** @param {any} buf @param {unknown} offset @param {unknown} size Both count elements. @returns The start and length in bytes. */
function rangeOf(buf, offset = 0, size = undefined) {
  if (!isBinary(buf)) throw errors().invalidArgType('buf', 'ArrayBuffer|ArrayBufferView', buf);
  const unit = /** @type {any} */ (buf).BYTES_PER_ELEMENT ?? 1;
  const start = byteCount(offset, 'offset', unit, buf.byteLength);
  const length = size === undefined ? buf.byteLength - start : byteCount(size, 'size', unit, LARGEST_SIZE);
  if (start + length > buf.byteLength) throw errors().outOfRange('size + offset', `<= ${buf.byteLength}`, start + length);
  return { start, length };
}

/** @param {unknown} buf @param {number} [offset] @param {number} [size] */
function randomFillSync(buf, offset = 0, size = undefined) {
  const { start, length } = rangeOf(buf, offset, size);
  fill(buf, start, length);
  return buf;
}

/** @param {any} buf @param {any} offset @param {any} size @param {any} callback */
function randomFill(buf, offset, size, callback) {
  if (typeof offset === 'function') [offset, size, callback] = [0, undefined, offset];
  else if (typeof size === 'function') [size, callback] = [undefined, size];
  const { start, length } = rangeOf(buf, offset, size);
  /** The buffer may have been detached or have shrunk meanwhile. @param {ArrayBuffer} drawn */
  function copyIn(drawn) {
    if (buf.byteLength > start) viewOf(drawn).copy(viewOf(buf), start);
    return buf;
  }
  binding('pooled_random').bytes(length, shaping(callback, copyIn));
}

/** @param {any} min @param {any} [max] @param {any} [callback] */
function randomInt(min, max, callback) {
  const hasMin = max !== undefined && typeof max !== 'function';
  if (!hasMin) [min, max, callback] = [0, min, max];
  if (callback !== undefined) validateFunction(callback, 'callback');
  if (!Number.isSafeInteger(min)) throw errors().invalidArgType('min', 'a safe integer', min);
  if (!Number.isSafeInteger(max)) throw errors().invalidArgType('max', 'a safe integer', max);
  if (max <= min) throw errors().outOfRange('max', `greater than the value of "min" (${min})`, max);
  if (max - min > LARGEST_RANGE) throw errors().outOfRange(hasMin ? 'max - min' : 'max', `<= ${LARGEST_RANGE}`, max - min);
  const drawn = min + below(max - min);
  return callback === undefined ? drawn : nextTick(callback, undefined, drawn);
}

/** @param {any} options */
function checkUuidOptions(options) {
  if (options === undefined) return;
  validateObject(options, 'options');
  if (options.disableEntropyCache !== undefined) validateBoolean(options.disableEntropyCache, 'options.disableEntropyCache');
}

// A UUID that is kept holds on to its whole batch, so batches are small.
const BATCH_COUNT = 8;
const UUID_LENGTH = 36;
let batch = '';
let batchUsed = 0;

/** @param {any} [options] @returns {string} */
function randomUUID(options) {
  checkUuidOptions(options);
  if (options?.disableEntropyCache) return uuids(1);
  if (batchUsed === batch.length) [batch, batchUsed] = [uuids(BATCH_COUNT), 0];
  return batch.slice(batchUsed, (batchUsed += UUID_LENGTH));
}

/** @param {object} [options] @returns {string} */
function randomUUIDv7(options) {
  checkUuidOptions(options);
  return uuids(1, Date.now());
}

const typedArrayName = Object.getOwnPropertyDescriptor(Object.getPrototypeOf(Uint8Array.prototype), Symbol.toStringTag)?.get;

/** @param {any} array */
function getRandomValues(array) {
  if (typedArrayName?.call(array)?.startsWith('Float') !== false) {
    throw require('./web/support.js').domError('TypeMismatchError', 'The data argument must be an integer-type TypedArray');
  }
  if (array.byteLength > MOST_WEB_BYTES) {
    throw require('./web/support.js').domError('QuotaExceededError', 'The requested length exceeds 65,536 bytes');
  }
  fill(array, 0, array.byteLength);
  return array;
}

module.exports = { getRandomValues, randomBytes, randomFill, randomFillSync, randomInt, randomUUID, randomUUIDv7 };
