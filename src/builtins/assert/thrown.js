// Assertions about what a function throws or a promise rejects with.
'use strict';
const { invalidArgType, invalidArgValue, invalidReturnValue } = require('../../runtime/errors.js');
const { validateFunction } = require('../../runtime/validate.js');
const { isDeepStrictEqual } = require('../util/deep-equal.js');
const { inspect } = require('../util/inspect.js');
const { isPromise, isRegExp } = require('util').types;
const { AssertionError } = require('./assertion-error.js');
const { ambiguous, isError } = require('./failure.js');

/** @typedef {{ error: any } | undefined} Outcome */
/** @typedef {{ operator: string, stackStartFn: Function, diff?: string }} Caller */

/** @param {any} action @returns {Outcome} */
function outcomeOfCall(action) {
  validateFunction(action, 'fn');
  try {
    action();
    return undefined;
  } catch (error) {
    return { error };
  }
}

/** @param {any} value */
const isPromising = (value) =>
  isPromise(value) || (typeof value === 'object' && typeof value?.then === 'function' && typeof value.catch === 'function');

/** @param {any} action @returns {Promise<Outcome>} */
async function outcomeOfPromise(action) {
  const promise = typeof action === 'function' ? action() : action;
  if (!isPromising(promise)) {
    if (promise === action) throw invalidArgType('promiseFn', 'Function|Promise', action);
    throw invalidReturnValue('instance of Promise', 'promiseFn', promise);
  }
  try {
    await promise;
    return undefined;
  } catch (error) {
    return { error };
  }
}

/** @param {any} actual @param {any} wanted */
const matchesPattern = (actual, wanted) => typeof actual === 'string' && isRegExp(wanted) && wanted.exec(actual) !== null;

/** The properties that matter, under a name that says so in a diff. */
class Comparison {
  /** @param {any} source @param {string[]} keys @param {any} [actual] */
  constructor(source, keys, actual) {
    for (const key of keys) {
      if (key in source) Object.assign(this, { [key]: matchesPattern(actual?.[key], source[key]) ? actual[key] : source[key] });
    }
  }
}

/** @param {unknown} actual @param {unknown} expected @param {string} [diff] */
const difference = (actual, expected, diff) =>
  require('./messages.js').describeFailure({ actual, expected, operator: 'deepStrictEqual', diff });

/** @param {any} actual @param {any} expected @param {string} [diff] @returns {string | undefined} What is wrong. */
function checkProperties(actual, expected, diff) {
  if (typeof actual !== 'object' || actual === null) return difference(actual, expected, diff);
  const keys = [...Object.keys(expected), ...(expected instanceof Error ? ['name', 'message'] : [])];
  if (keys.length === 0) throw invalidArgValue('error', expected, 'may not be an empty object');
  /** @param {string} key */
  const holds = (key) =>
    matchesPattern(actual[key], expected[key]) || (key in actual && isDeepStrictEqual(actual[key], expected[key]));
  return keys.every(holds) ? undefined : difference(new Comparison(actual, keys), new Comparison(expected, keys, actual), diff);
}

/** @param {any} actual @param {Function} type */
function describeWrongClass(actual, type) {
  const start = `The error is expected to be an instance of "${type.name}". Received`;
  if (!isError(actual)) return `${start} "${inspect(actual, { depth: -1 })}"`;
  const name = actual.constructor?.name || actual.name;
  const received = name === type.name ? 'an error with identical name but a different prototype.' : `"${name}"`;
  return `${start} ${received}${actual.message ? `\n\nError message:\n\n${actual.message}` : ''}`;
}

/** @param {Function} type */
const isErrorClass = (type) => type.prototype instanceof Error;

/** @param {any} actual @param {any} expected @param {string} [diff] @returns {string | undefined} What is wrong. */
function check(actual, expected, diff) {
  if (isRegExp(expected)) {
    if (matchesPattern(String(actual), expected)) return undefined;
    return `The input did not match the regular expression ${inspect(expected)}. Input:\n\n${inspect(String(actual))}\n`;
  }
  if (typeof expected !== 'function') return checkProperties(actual, expected, diff);
  if (expected.prototype !== undefined && actual instanceof expected) return undefined;
  if (isErrorClass(expected)) return describeWrongClass(actual, expected);
  const result = expected.call({}, actual);
  if (result === true) return undefined;
  const name = expected.name ? `"${expected.name}" ` : '';
  const caught = isError(actual) ? `\n\nCaught error:\n\n${actual}` : '';
  return `The ${name}validation function is expected to return "true". Received ${inspect(result)}${caught}`;
}

/** @param {Caller} caller */
const nounFor = ({ operator }) => (/eject/.test(operator) ? 'rejection' : 'exception');

/** @param {Caller} caller @param {Outcome} outcome @param {any[]} args What is expected, and the message. */
function expectError(caller, outcome, args) {
  const isMessageOnly = typeof args[0] === 'string' && args.length === 1;
  const [expected, message] = isMessageOnly ? [undefined, args[0]] : args;
  if (expected != null && Object(expected) !== expected)
    throw invalidArgType('error', 'Object|Error|Function|RegExp', expected);
  if (outcome === undefined) {
    const text = `Missing expected ${nounFor(caller)}${expected?.name ? ` (${expected.name})` : ''}${message ? `: ${message}` : '.'}`;
    throw new AssertionError({ ...caller, expected, message: text });
  }
  const actual = outcome.error;
  if (isMessageOnly && (actual === message || actual?.message === message)) {
    throw ambiguous(
      'error/message',
      `The error ${actual === message ? '' : 'message '}"${message}" is identical to the message.`,
    );
  }
  const fault = expected ? check(actual, expected, caller.diff) : undefined;
  if (fault === undefined) return;
  if (isError(message)) throw message;
  throw Object.assign(new AssertionError({ ...caller, actual, expected, message: message || fault }), {
    generatedMessage: !message,
  });
}

/** @param {any} actual @param {any} expected */
function isOfKind(actual, expected) {
  if (isRegExp(expected)) return matchesPattern(String(actual), expected);
  if (typeof expected !== 'function') throw invalidArgType('expected', 'Function|RegExp', expected);
  if (expected.prototype !== undefined && actual instanceof expected) return true;
  return !isErrorClass(expected) && expected.call({}, actual) === true;
}

/** @param {Caller} caller @param {Outcome} outcome @param {any[]} args The kind that fails the assertion, and the message. */
function expectNoError(caller, outcome, args) {
  if (outcome === undefined) return;
  const [expected, message] = typeof args[0] === 'string' ? [undefined, args[0]] : args;
  const actual = outcome.error;
  if (expected && !isOfKind(actual, expected)) throw actual;
  const text = `Got unwanted ${nounFor(caller)}${message ? `: ${message}` : '.'}\nActual message: "${actual?.message}"`;
  throw new AssertionError({ ...caller, actual, expected, message: text });
}

/** @param {Caller} caller @param {any} actual @returns {object} Its stack goes on with that of `actual`. */
function unwantedError(caller, actual) {
  const text =
    typeof actual.message === 'string' && typeof actual === 'object' ? actual.message || actual.constructor?.name : undefined;
  const message = `ifError got unwanted exception: ${text ?? (actual.message === '' ? '' : inspect(actual))}`;
  const error = new AssertionError({ ...caller, actual, expected: null, message });
  if (typeof actual.stack !== 'string' || !actual.stack.includes('\n    at')) return error;
  const frames = actual.stack.slice(actual.stack.indexOf('\n    at') + 1).split('\n');
  const own = error.stack.split('\n');
  const shared = own.findIndex((/** @type {string} */ line) => frames.includes(line));
  return Object.assign(error, { stack: [...(shared < 0 ? own : own.slice(0, shared)), ...frames].join('\n') });
}

module.exports = { expectError, expectNoError, outcomeOfCall, outcomeOfPromise, unwantedError };
