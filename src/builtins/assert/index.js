// The assertions. What words a failure is loaded only when one fails.
'use strict';
const { AssertionError } = require('./assertion-error.js');

const errors = () => require('../../runtime/errors.js');
const failures = () => require('./failure.js');
const thrown = () => require('./thrown.js');

const kOptions = Symbol('options');

/** @param {any} self What the assertion was called on. @param {Function} assertion */
const callerOf = (self, assertion, operator = assertion.name) => ({
  operator,
  stackStartFn: assertion,
  diff: self?.[kOptions]?.diff,
});

/** @param {string} name */
function truthAssertion(name) {
  /** @this {unknown} @param {unknown[]} args */
  function assertion(...args) {
    if (!args[0]) throw failures().falsy(callerOf(this, assertion, '=='), args);
  }
  return Object.defineProperty(assertion, 'name', { value: name });
}

const [ok, strict] = [truthAssertion('ok'), truthAssertion('strict')];

/**
 * @param {string} name
 * @param {(a: any, b: any, options: any) => boolean} holds
 */
function comparison(name, holds, operator = name) {
  /** @this {any} @param {unknown} actual @param {unknown} expected @param {unknown[]} message */
  function assertion(actual, expected, ...message) {
    if (arguments.length < 2) throw errors().missingArgs('actual', 'expected');
    if (holds(actual, expected, this?.[kOptions])) return;
    throw failures().failure(message, { ...callerOf(this, assertion, operator), actual, expected });
  }
  return Object.defineProperty(assertion, 'name', { value: name });
}

/** @param {string} name @param {boolean} wanted */
function patternAssertion(name, wanted) {
  /** @this {unknown} @param {unknown} actual @param {RegExp} expected @param {unknown[]} message */
  function assertion(actual, expected, ...message) {
    const { inspect, types } = require('util');
    if (!types.isRegExp(expected)) throw errors().invalidArgType('regexp', 'RegExp', expected);
    if (typeof actual === 'string' && (expected.exec(actual) !== null) === wanted) return;
    throw failures().failure(message, { ...callerOf(this, assertion), actual, expected }, () => {
      if (typeof actual !== 'string') {
        return `The "string" argument must be of type string. Received type ${typeof actual} (${inspect(actual)})`;
      }
      const verb = wanted ? 'did not match' : 'was expected to not match';
      return `The input ${verb} the regular expression ${inspect(expected)}. Input:\n\n${inspect(actual)}\n`;
    });
  }
  return Object.defineProperty(assertion, 'name', { value: name });
}

/** @type {typeof import('../util/deep-equal.js').isDeepEqual} */
const isDeepEqual = (a, b, mode) => require('../util/deep-equal.js').isDeepEqual(a, b, mode);
/** @param {unknown} a @param {unknown} b @param {any} options */
const isDeepStrictEqual = (a, b, options) => isDeepEqual(a, b, options?.skipPrototype ? 'values' : 'strict');
/** @param {unknown} a @param {unknown} b */
// eslint-disable-next-line eqeqeq
const isLooselyEqual = (a, b) => a == b || Object.is(a, b);

/** @type {Record<string, any>} */
const assertions = {
  ok,
  /** @param {unknown} message */
  fail(message) {
    if (failures().isError(message)) throw message;
    const error = new AssertionError({ ...callerOf(this, assertions.fail), message: message ?? 'Failed' });
    throw Object.assign(error, { generatedMessage: message == null });
  },
  equal: comparison('equal', isLooselyEqual, '=='),
  notEqual: comparison('notEqual', (a, b) => !isLooselyEqual(a, b), '!='),
  deepEqual: comparison('deepEqual', (a, b) => isDeepEqual(a, b, 'loose')),
  notDeepEqual: comparison('notDeepEqual', (a, b) => !isDeepEqual(a, b, 'loose')),
  deepStrictEqual: comparison('deepStrictEqual', isDeepStrictEqual),
  notDeepStrictEqual: comparison('notDeepStrictEqual', (a, b, options) => !isDeepStrictEqual(a, b, options)),
  strictEqual: comparison('strictEqual', Object.is),
  notStrictEqual: comparison('notStrictEqual', (a, b) => !Object.is(a, b)),
  partialDeepStrictEqual: comparison('partialDeepStrictEqual', (a, b) => isDeepEqual(a, b, 'partial')),
  match: patternAssertion('match', true),
  doesNotMatch: patternAssertion('doesNotMatch', false),
  /** @param {unknown} action @param {unknown[]} args */
  throws(action, ...args) {
    thrown().expectError(callerOf(this, assertions.throws), thrown().outcomeOfCall(action), args);
  },
  /** @param {unknown} action @param {unknown[]} args */
  async rejects(action, ...args) {
    thrown().expectError(callerOf(this, assertions.rejects), await thrown().outcomeOfPromise(action), args);
  },
  /** @param {unknown} action @param {unknown[]} args */
  doesNotThrow(action, ...args) {
    thrown().expectNoError(callerOf(this, assertions.doesNotThrow), thrown().outcomeOfCall(action), args);
  },
  /** @param {unknown} action @param {unknown[]} args */
  async doesNotReject(action, ...args) {
    thrown().expectNoError(callerOf(this, assertions.doesNotReject), await thrown().outcomeOfPromise(action), args);
  },
  /** @param {unknown} value */
  ifError(value) {
    if (value != null) throw thrown().unwantedError(callerOf(this, assertions.ifError), value);
  },
};

const strictForms = {
  equal: assertions.strictEqual,
  notEqual: assertions.notStrictEqual,
  deepEqual: assertions.deepStrictEqual,
  notDeepEqual: assertions.notDeepStrictEqual,
};

/** @this {any} @param {{ diff?: string, strict?: boolean, skipPrototype?: boolean }} [options] */
function Assert(options) {
  if (!new.target) {
    throw errors().codedError(
      TypeError,
      'ERR_CONSTRUCT_CALL_REQUIRED',
      'Class constructor Assert cannot be invoked without `new`',
    );
  }
  const settings = { strict: true, ...options };
  if (settings.diff !== undefined)
    require('../../runtime/validate.js').validateOneOf(settings.diff, 'options.diff', ['simple', 'full']);
  Object.defineProperty(this, kOptions, { value: settings });
  Object.assign(this, { AssertionError }, settings.strict && strictForms);
}
Object.assign(Assert.prototype, assertions, { ok: truthAssertion('ok') });

module.exports = Object.assign(ok, { AssertionError }, assertions, { strict, Assert });
Object.assign(strict, ok, strictForms);
