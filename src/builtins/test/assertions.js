// t.assert: assert's functions, counted for the plan, with those for snapshots.
'use strict';
const assert = require('assert');
const { validateFunction, validateString } = require('../../runtime/validate.js');
const { falsy } = require('../assert/failure.js');

const FROM_ASSERT =
  'deepEqual deepStrictEqual doesNotMatch doesNotReject doesNotThrow equal fail ifError match notDeepEqual notDeepStrictEqual ' +
  'notEqual notStrictEqual ok partialDeepStrictEqual rejects strictEqual throws';

/** @type {Map<string, Function>} Each is called on the test's context. */
const assertions = new Map(FROM_ASSERT.split(' ').map((name) => [name, assert[name]]));
for (const name of ['snapshot', 'fileSnapshot']) {
  /** @this {unknown} @param {unknown[]} args */
  const check = function (...args) {
    return Reflect.get(require('./snapshots.js'), name)(this, ...args);
  };
  assertions.set(name, check);
}

/** @param {string} name @param {Function} fn */
function register(name, fn) {
  validateString(name, 'name');
  validateFunction(fn, 'fn');
  assertions.set(name, fn);
}

/** @param {import('./test.js').Test} test */
function assertionsFor(test) {
  /** @type {Record<string, Function>} */
  const counted = Object.create(null);
  for (const [name, check] of assertions) {
    counted[name] = (/** @type {unknown[]} */ ...args) => {
      test.plan?.count();
      // Its message quotes the call, which must be the test's and not this one.
      if (check === assert.ok && !args[0]) throw falsy({ operator: '==', stackStartFn: counted[name] }, args);
      return check.apply(test.context, args);
    };
  }
  return counted;
}

module.exports = { assertionsFor, register };
