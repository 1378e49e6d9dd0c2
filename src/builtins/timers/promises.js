'use strict';
const { AbortError, illegalConstructor, invalidThis } = require('../../runtime/errors.js');
const { validateAbortSignal, validateBoolean, validateNumber, validateObject } = require('../../runtime/validate.js');
const { Immediate } = require('./immediate.js');
const { Timeout } = require('./timeout.js');

/** @typedef {{ signal?: any, ref?: boolean }} Options */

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
 * @param {(done: () => void) => Timeout | Immediate} schedule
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

/** @param {number} [delay] @param {unknown} [value] @param {Options} [options] */
function setTimeout(delay, value, options = {}) {
  return wait((done) => new Timeout(done, delay, undefined, false), value, options, delay);
}

/** @param {unknown} [value] @param {Options} [options] */
function setImmediate(value, options = {}) {
  return wait((done) => new Immediate(done, undefined), value, options);
}

/** @param {number} [delay] @param {unknown} [value] @param {Options} [options] */
async function* setInterval(delay, value, options = {}) {
  const { signal, ref } = checkOptions(options, delay);
  let owed = 0;
  let wake = () => {};
  const timer = new Timeout(() => (owed++, wake()), delay, undefined, true);
  if (!ref) timer.unref();
  const listening = signal && require('events').addAbortListener(signal, () => (timer.close(), wake()));
  try {
    while (!signal?.aborted) {
      if (owed === 0) await new Promise((resolve) => (wake = () => resolve(undefined)));
      for (; owed > 0; owed--) yield value;
    }
    throw new AbortError(undefined, { cause: signal.reason });
  } finally {
    timer.close();
    listening?.[Symbol.dispose]();
  }
}

class Scheduler {
  constructor() {
    throw illegalConstructor();
  }

  /** Lets timers and I/O in between the chunks of a long job. */
  yield() {
    if (this !== scheduler) throw invalidThis('Scheduler');
    return setImmediate();
  }

  /** @param {number} delay @param {Options} [options] */
  wait(delay, options) {
    if (this !== scheduler) throw invalidThis('Scheduler');
    return setTimeout(delay, undefined, options);
  }
}

/** @type {Scheduler} */
const scheduler = Object.create(Scheduler.prototype);

module.exports = { setTimeout, setImmediate, setInterval, scheduler };
