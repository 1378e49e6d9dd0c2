// The promise forms of the timer functions, over the loop's timers or a test's mock ones.
'use strict';
const { AbortError } = require('../../runtime/errors.js');
const { validateAbortSignal, validateBoolean, validateNumber, validateObject } = require('../../runtime/validate.js');

/** @typedef {{ signal?: any, ref?: boolean }} Options */
/** @typedef {{ unref(): unknown } & Disposable} Handle */

/** @param {Options} options @param {unknown} [delay] */
function checkOptions(options, delay) {
  if (delay !== undefined) validateNumber(delay, 'delay');
  validateObject(options, 'options');
  const { signal, ref = true } = options;
  validateAbortSignal(signal, 'options.signal');
  validateBoolean(ref, 'options.ref');
  if (signal?.aborted) throw new AbortError(undefined, { cause: signal.reason });
  return { signal, ref };
}

/**
 * @param {(done: () => void) => Handle} schedule
 * @param {unknown} value
 * @param {Options} options
 * @param {unknown} [delay]
 */
function wait(schedule, value, options, delay) {
  return new Promise((resolve, reject) => {
    const { signal, ref } = checkOptions(options, delay);
    const handle = schedule(() => {
      listening?.[Symbol.dispose]();
      resolve(value);
    });
    if (!ref) handle.unref();
    const listening =
      signal &&
      require('events').addAbortListener(signal, () => {
        handle[Symbol.dispose]();
        reject(new AbortError(undefined, { cause: signal.reason }));
      });
  });
}

/**
 * @param {(fire: () => void, delay: unknown, repeats: boolean) => Handle} startTimer
 * @param {(fire: () => void) => Handle} startImmediate
 */
function promisedTimers(startTimer, startImmediate) {
  /** @param {number} [delay] @param {unknown} [value] @param {Options} [options] */
  function setTimeout(delay, value, options = {}) {
    return wait((done) => startTimer(done, delay, false), value, options, delay);
  }

  /** @param {unknown} [value] @param {Options} [options] */
  function setImmediate(value, options = {}) {
    return wait(startImmediate, value, options);
  }

  /** @param {number} [delay] @param {unknown} [value] @param {Options} [options] */
  async function* setInterval(delay, value, options = {}) {
    const { signal, ref } = checkOptions(options, delay);
    let owed = 0;
    let wake = () => {};
    const timer = startTimer(() => (owed++, wake()), delay, true);
    if (!ref) timer.unref();
    const listening = signal && require('events').addAbortListener(signal, () => (timer[Symbol.dispose](), wake()));
    try {
      while (!signal?.aborted) {
        if (owed === 0) await new Promise((resolve) => (wake = () => resolve(undefined)));
        for (; owed > 0; owed--) yield value;
      }
      throw new AbortError(undefined, { cause: signal.reason });
    } finally {
      timer[Symbol.dispose]();
      listening?.[Symbol.dispose]();
    }
  }

  return { setTimeout, setImmediate, setInterval };
}

module.exports = { promisedTimers };
