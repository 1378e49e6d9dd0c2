// Atomics.wait, waitAsync and notify. The engine's own have no waitAsync, and their waits are not ours to wake.
'use strict';
const { isShared } = require('../../engine/handover.js');
const native = binding('waiters');

// In the order of wait_outcome.
const OUTCOMES = ['ok', 'not-equal', 'timed-out'];

const viewPrototype = Object.getPrototypeOf(Int32Array.prototype);
/** @param {string | symbol} name @returns {Function} */
const getterOf = (name) => /** @type {any} */ (Object.getOwnPropertyDescriptor(viewPrototype, name)).get;
const [nameOf, lengthOf, bufferOf] = [Symbol.toStringTag, 'length', 'buffer'].map(getterOf);

/** @param {unknown} view @returns {number} The size of its elements. */
function widthOf(view) {
  const name = nameOf.call(view);
  if (name === 'Int32Array') return 4;
  if (name === 'BigInt64Array') return 8;
  throw new TypeError(`${Object.prototype.toString.call(view)} is not an int32 or BigInt64 typed array.`);
}

/** @param {unknown} view @param {any} index */
function checkIndex(view, index) {
  const length = lengthOf.call(view);
  const whole = Math.trunc(+index) || 0;
  if (whole >= 0 && whole < length) return whole;
  throw new RangeError('Invalid atomic access index');
}

/** @param {any} amount @returns {number} What is not a number means no limit. */
function toLimit(amount) {
  const number = +amount;
  return Number.isNaN(number) ? Infinity : number;
}

/**
 * @param {Function} waitFor @param {unknown} view @param {unknown} index @param {any} value @param {unknown} timeout
 * @param {(outcome: number) => void} [callback]
 * @returns {string | undefined} Undefined if the wait is not over.
 */
function startWaiting(waitFor, view, index, value, timeout, callback) {
  const width = widthOf(view);
  if (!isShared(bufferOf.call(view)))
    throw new TypeError(`${Object.prototype.toString.call(view)} is not a shared typed array.`);
  const offset = checkIndex(view, index) * width;
  return OUTCOMES[waitFor(view, offset, width === 4 ? value | 0 : BigInt.asIntN(64, value), toLimit(timeout), callback)];
}

/** @type {Record<string, (...args: any[]) => unknown>} */
module.exports = {
  wait(view, index, value, timeout) {
    // A wait is cut short only when the script is being stopped, which the next turn of this loop brings about.
    for (;;) {
      const outcome = startWaiting(native.wait, view, index, value, timeout);
      if (outcome !== undefined) return outcome;
    }
  },

  waitAsync(view, index, value, timeout) {
    const { promise, resolve } = Promise.withResolvers();
    const outcome = startWaiting(native.waitAsync, view, index, value, timeout, (ending) => resolve(OUTCOMES[ending]));
    return outcome === undefined ? { async: true, value: promise } : { async: false, value: outcome };
  },

  notify(view, index, count) {
    const width = widthOf(view);
    const offset = checkIndex(view, index) * width;
    return native.notify(view, offset, count === undefined ? Infinity : Math.trunc(+count) || 0);
  },
};
