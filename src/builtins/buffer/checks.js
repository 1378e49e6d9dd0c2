// What Buffer's functions accept, and the errors for what they do not.
'use strict';
const { isView } = ArrayBuffer;
const errors = () => require('../../runtime/errors.js');

const MAX_LENGTH = Number.MAX_SAFE_INTEGER;

/** @param {object} prototype @param {string | symbol} name @returns {any} */
const getterOf = (prototype, name) => Object.getOwnPropertyDescriptor(prototype, name)?.get;
const typedArrayName = getterOf(Object.getPrototypeOf(Uint8Array.prototype), Symbol.toStringTag);

// These hold for objects of other realms too.

/** @param {unknown} value @returns {value is Uint8Array} */
const isUint8Array = (value) => (isView(value) && value instanceof Uint8Array) || typedArrayName.call(value) === 'Uint8Array';

/** @param {unknown} value @returns {value is Uint8Array} */
const isTypedArray = (value) => isUint8Array(value) || typedArrayName.call(value) !== undefined;

/** @param {any} value @returns {value is ArrayBuffer} */
function isAnyArrayBuffer(value) {
  const tag = value?.[Symbol.toStringTag];
  if (tag !== 'ArrayBuffer' && tag !== 'SharedArrayBuffer') return false;
  // Where the engine cannot share memory itself, what a worker receives is an ArrayBuffer under the other's name.
  return hasLengthOf(tag === 'ArrayBuffer' ? ArrayBuffer : SharedArrayBuffer, value) || hasLengthOf(ArrayBuffer, value);
}

/** @param {ArrayBufferConstructor | SharedArrayBufferConstructor} Kind @param {object} value */
function hasLengthOf(Kind, value) {
  try {
    return Reflect.get(Kind.prototype, 'byteLength', value) >= 0;
  } catch {
    return false;
  }
}

/** @param {unknown} value @param {string} name */
function checkBytes(value, name) {
  if (!isUint8Array(value)) throw errors().invalidArgType(name, 'Buffer|Uint8Array', value);
}

/** @param {unknown} input */
function checkedBinary(input) {
  if (isTypedArray(input) || isAnyArrayBuffer(input)) return input;
  throw errors().invalidArgType('input', 'ArrayBuffer|Buffer|TypedArray', input);
}

/** @param {any} value @param {string} name */
function checkIndex(value, name, most = MAX_LENGTH) {
  if (Number.isInteger(value) && value >= 0 && value <= most) return;
  require('../../runtime/validate.js').validateInteger(value, name, 0, most);
}

/** @param {string} [name] */
function outOfBounds(name) {
  const message = name ? `"${name}" is outside of buffer bounds` : 'Attempt to access memory outside buffer bounds';
  return errors().codedError(RangeError, 'ERR_BUFFER_OUT_OF_BOUNDS', message);
}

module.exports = {
  MAX_LENGTH,
  checkBytes,
  checkIndex,
  checkedBinary,
  errors,
  isAnyArrayBuffer,
  isTypedArray,
  isUint8Array,
  outOfBounds,
};
