// Checks of arguments that stay in JS. What goes straight to a binding is checked by that binding's table instead.
'use strict';

const errors = () => require('./errors.js');

/** @param {string} type @returns {(value: unknown, name: string) => void} */
const ofType = (type) => (value, name) => {
  if (typeof value !== type) throw errors().invalidArgType(name, type, value);
};

const validateBoolean = ofType('boolean');
const validateFunction = ofType('function');
const validateString = ofType('string');

/** @param {any} value @param {string} name @param {number} [min] @param {number} [max] */
function validateNumber(value, name, min, max) {
  if (typeof value !== 'number') throw errors().invalidArgType(name, 'number', value);
  if ((min === undefined || value >= min) && (max === undefined || value <= max)) return;
  const bounds = [min !== undefined && `>= ${min}`, max !== undefined && `<= ${max}`];
  throw errors().outOfRange(name, bounds.filter(Boolean).join(' && '), value);
}

/** @param {any} value @param {string} name */
function validateInteger(value, name, min = Number.MIN_SAFE_INTEGER, max = Number.MAX_SAFE_INTEGER) {
  if (typeof value === 'number' && !Number.isInteger(value)) throw errors().outOfRange(name, 'an integer', value);
  validateNumber(value, name, min, max);
}

/** @param {any} value @param {string} name */
function validateInt32(value, name, min = -(2 ** 31), max = 2 ** 31 - 1) {
  validateInteger(value, name, min, max);
}

/** @param {any} value @param {string} name */
function validateUint32(value, name, min = 0) {
  validateInteger(value, name, min, 2 ** 32 - 1);
}

/** Refuses null, arrays and functions. @param {unknown} value @param {string} name */
function validateObject(value, name) {
  if (value === null || typeof value !== 'object' || Array.isArray(value)) throw errors().invalidArgType(name, 'object', value);
}

/** @param {unknown} value @param {string} name */
function validateArray(value, name) {
  if (!Array.isArray(value)) throw errors().invalidArgType(name, 'Array', value);
}

/** @param {unknown} value @param {string} name @param {readonly unknown[]} choices */
function validateOneOf(value, name, choices) {
  if (choices.includes(value)) return;
  const listed = choices.map((choice) => (typeof choice === 'string' ? `'${choice}'` : String(choice)));
  throw errors().invalidArgValue(name, value, `must be one of: ${listed.join(', ')}`);
}

/** Accepts undefined. @param {any} signal @param {string} name */
function validateAbortSignal(signal, name) {
  if (signal === undefined || (signal !== null && typeof signal === 'object' && 'aborted' in signal)) return;
  throw errors().invalidArgType(name, 'AbortSignal', signal);
}

/** @param {unknown} value @param {string} name */
function validateView(value, name) {
  if (!ArrayBuffer.isView(value)) throw errors().invalidArgType(name, 'Buffer|TypedArray|DataView', value);
}

/**
 * @param {any} value A number, or octal digits.
 * @param {string} name
 * @returns {number}
 */
function parseMode(value, name) {
  if (typeof value === 'string' && !/^[0-7]+$/.test(value)) {
    throw errors().invalidArgValue(name, value, 'must be a 32-bit unsigned integer or an octal string');
  }
  const mode = typeof value === 'string' ? parseInt(value, 8) : value;
  validateUint32(mode, name);
  return mode;
}

module.exports = {
  parseMode,
  validateAbortSignal,
  validateArray,
  validateBoolean,
  validateFunction,
  validateInt32,
  validateInteger,
  validateNumber,
  validateObject,
  validateOneOf,
  validateString,
  validateUint32,
  validateView,
};
