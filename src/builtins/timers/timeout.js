// The objects that setTimeout and setInterval return. The loop orders them (loop/timers.h).
'use strict';
const { checkpoint, frame, state } = require('../../runtime/dispatch.js');
const { connectTimers, nextDue, now, setReferenced, start, startFrom, stop } = binding('timers');
const { apply } = Reflect;

const LONGEST_DELAY = 2 ** 31 - 1;
const NO_SLOT = -1;

/** @type {(Timeout | undefined)[]} */
const bySlot = [];
/** @type {Map<string, Timeout>} Those that a program has turned into numbers. */
const byId = new Map();
const warned = new Set();

/** @param {number} delay One that is not a whole number from 1 to LONGEST_DELAY. */
function warnOfDelay(delay) {
  const [type, problem] =
    delay > 0
      ? ['TimeoutOverflowWarning', 'does not fit into a 32-bit signed integer']
      : delay < 0
        ? ['TimeoutNegativeWarning', 'is a negative number']
        : ['TimeoutNaNWarning', 'is not a number'];
  if (warned.has(type)) return;
  if (!(delay > 0)) warned.add(type);
  require('process').emitWarning(`${delay} ${problem}.\nTimeout duration was set to 1.`, type);
}

/** @param {any} given */
function toDelay(given) {
  const delay = given === undefined ? 1 : given * 1;
  if (delay >= 1 && delay <= LONGEST_DELAY) return delay;
  if (!(delay >= 0 && delay < 1)) warnOfDelay(delay);
  return 1;
}

/** @type {(handle: unknown) => void} */
let clearTimeout;

class Timeout {
  #slot = NO_SLOT;
  #referenced = true;
  #context = frame.context;
  #id = 0;

  /**
   * @param {Function} callback
   * @param {unknown} delay
   * @param {unknown[] | undefined} args
   * @param {boolean} repeats
   */
  constructor(callback, delay, args, repeats) {
    this._idleTimeout = toDelay(delay);
    /** @type {Function | null} */
    this._onTimeout = callback;
    this._timerArgs = args;
    this._repeat = repeats ? this._idleTimeout : null;
    this._destroyed = false;
    bySlot[(this.#slot = start(this._idleTimeout | 0))] = this;
  }

  #leaveSlot() {
    if (this.#slot === NO_SLOT) return;
    stop(this.#slot);
    bySlot[this.#slot] = undefined;
    this.#slot = NO_SLOT;
  }

  /** @param {number} from @param {number} delay */
  #restart(from, delay) {
    this.#leaveSlot();
    bySlot[(this.#slot = startFrom(delay | 0 || 1, from))] = this;
    if (!this.#referenced) setReferenced(this.#slot, 0);
  }

  #finish() {
    this._destroyed = true;
    if (this.#id !== 0) byId.delete(String(this.#id));
  }

  #fire() {
    bySlot[this.#slot] = undefined;
    this.#slot = NO_SLOT;
    // The next period counts from the start of this call.
    const startedAt = this._repeat ? now() : 0;
    frame.context = this.#context;
    try {
      if (!this._onTimeout) this._repeat = null;
      else if (this._timerArgs === undefined) this._onTimeout();
      else apply(this._onTimeout, this, this._timerArgs);
    } catch (error) {
      state.onUncaught(error);
    }
    if (this._repeat && this._idleTimeout >= 0) this.#restart(startedAt || now(), (this._idleTimeout = this._repeat));
    else if (this.#slot === NO_SLOT) this.#finish();
  }

  /** @param {boolean} referenced */
  #setReferenced(referenced) {
    this.#referenced = referenced;
    if (this.#slot !== NO_SLOT) setReferenced(this.#slot, referenced ? 1 : 0);
    return this;
  }

  ref() {
    return this.#setReferenced(true);
  }

  unref() {
    return this.#setReferenced(false);
  }

  hasRef() {
    return this.#referenced;
  }

  refresh() {
    if (this._idleTimeout < 0) return this;
    this._destroyed = false;
    if (this.#id !== 0) byId.set(String(this.#id), this);
    this.#restart(now(), this._idleTimeout);
    return this;
  }

  close() {
    clearTimeout(this);
    return this;
  }

  [Symbol.dispose]() {
    clearTimeout(this);
  }

  [Symbol.toPrimitive]() {
    this.#id ||= binding('watch').newId();
    if (!this._destroyed) byId.set(String(this.#id), this);
    return this.#id;
  }

  static {
    clearTimeout = (handle) => {
      const timer = typeof handle === 'number' || typeof handle === 'string' ? byId.get(String(handle)) : handle;
      if (typeof timer !== 'object' || timer === null || !(#slot in timer)) return;
      timer.#leaveSlot();
      timer._onTimeout = null;
      timer._idleTimeout = -1;
      timer.#finish();
    };

    connectTimers((/** @type {number} */ slot) => {
      do /** @type {Timeout} */ (bySlot[slot]).#fire();
      while (checkpoint() && (slot = nextDue()) >= 0);
    });
  }
}

// @ts-expect-error The class assigns it.
module.exports = { Timeout, clearTimeout };
