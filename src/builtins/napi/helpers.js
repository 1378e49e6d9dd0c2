// What Node-API needs that the engine's C API lacks. C calls each export by name.
'use strict';
const { frame, state } = require('../../runtime/dispatch.js');
const { bufferOver } = require('../buffer/create.js');
const { types } = require('util');
const functions = require('./functions.js');
const { apply, getOwnPropertyDescriptor, getPrototypeOf, ownKeys } = Reflect;
const { getTime } = Date.prototype;

const [SKIP_STRINGS, SKIP_SYMBOLS] = [8, 16];
// In the order of js_error_kind.
const ERROR_KINDS = [Error, TypeError, RangeError, SyntaxError];

/** @param {object} object @param {string | symbol} key @param {number} filter */
function passes(object, key, filter) {
  if (filter & (typeof key === 'string' ? SKIP_STRINGS : SKIP_SYMBOLS)) return false;
  const { writable = true, enumerable, configurable } = getOwnPropertyDescriptor(object, key) ?? {};
  const has =
    (writable ? functions.WRITABLE : 0) | (enumerable ? functions.ENUMERABLE : 0) | (configurable ? functions.CONFIGURABLE : 0);
  return (filter & ~(SKIP_STRINGS | SKIP_SYMBOLS) & ~has) === 0;
}

/** @param {object | null} object @param {number} ownOnly @param {number} filter @param {number} asStrings */
function keysOf(object, ownOnly, filter, asStrings) {
  const seen = new Set();
  const keys = [];
  for (; object !== null; object = ownOnly ? null : getPrototypeOf(object)) {
    for (const key of ownKeys(object)) {
      const isIndex = !asStrings && typeof key === 'string' && `${+key >>> 0}` === key;
      if (!seen.has(key) && passes(object, key, filter)) keys.push(isIndex ? +key : key);
      seen.add(key);
    }
  }
  return keys;
}

/** @param {ArrayBuffer} words The least significant comes first. @param {boolean} negative */
function bigintOfWords(words, negative) {
  const size = BigInt(`0x0${bufferOver(words).reverse().toString('hex')}`);
  return negative ? -size : size;
}

/** @param {bigint} value @returns {Uint8Array} */
function wordsOfBigint(value) {
  const digits = value === 0n ? '' : (value < 0n ? -value : value).toString(16);
  return /** @type {any} */ (Uint8Array).fromHex(digits.padStart(Math.ceil(digits.length / 16) * 16, '0')).reverse();
}

/** @param {any} buffer @returns {boolean} False for one that is pinned. */
function detach(buffer) {
  if (!buffer.detached) buffer.transfer(0);
  return buffer.detached;
}

/**
 * An addon must see what its callback throws, which the loop would take for an uncaught exception.
 * @param {Function} callback @param {unknown} receiver @param {unknown[]} args
 */
function attempt(callback, receiver, args) {
  try {
    return { value: apply(callback, receiver, args) };
  } catch (error) {
    return { error };
  }
}

/** @param {ReturnType<typeof attempt>} outcome */
function finishAttempt(outcome) {
  if ('error' in outcome) throw outcome.error;
  return outcome.value;
}

/** @type {Record<string, (...args: any[]) => unknown>} */
module.exports = {
  Array,
  Symbol,
  attempt,
  bigintOfWords,
  bufferOver,
  detach,
  finishAttempt,
  getPrototypeOf,
  keysOf,
  wordsOfBigint,
  attach: functions.attach,
  attachmentOf: functions.attachmentOf,
  createClass: functions.createClass,
  createFunction: functions.createFunction,
  defineProperty: functions.defineProperty,
  deleteProperty: Reflect.deleteProperty,
  freeze: Object.freeze,
  hasOwn: Object.hasOwn,
  isAnyArrayBuffer: types.isAnyArrayBuffer,
  isArrayBuffer: types.isArrayBuffer,
  isError: types.isNativeError,
  isFloat16Array: types.isFloat16Array,
  isPromise: types.isPromise,
  isView: ArrayBuffer.isView,
  resume: binding('addons').resume,
  seal: Object.seal,
  setPrototypeOf: Object.setPrototypeOf,
  symbolFor: Symbol.for,
  withResolvers: Promise.withResolvers.bind(Promise),
  createError: (kind, message, code) => Object.assign(new ERROR_KINDS[kind](message), code !== undefined && { code }),
  createShared: (length) => new SharedArrayBuffer(length),
  createView: (name, buffer, offset, count) => new (Reflect.get(globalThis, name))(buffer, offset, count),
  dateAt: (time) => new Date(time),
  enterContext: (context) => (frame.context = context),
  isDetached: (value) => types.isArrayBuffer(value) && value.detached,
  isInstance: (value, type) => value instanceof type,
  isNegative: (value) => value < 0,
  keepOnThread: (buffer) => require('worker_threads').markAsUntransferable(buffer),
  objectWith: (prototype, keys, values) =>
    Object.setPrototypeOf(Object.fromEntries(keys.map((/** @type {unknown} */ key, i = 0) => [key, values[i]])), prototype),
  reportUncaught: (error) => state.onUncaught(error),
  timeOf: (date) => apply(getTime, date, []),
  toNumber: (value) => +value,
  toText: (value) => `${value}`,
};
