// The objects that setTimeout and setInterval return. The loop orders them (loop/timers.h).
'use strict';
const { checkpoint, frame, state } = require('../../runtime/dispatch.js');
const { connectTimers, nextDue, now, setReferenced, start, startFrom, stop } = binding('timers');
const { apply } = Reflect;

const LONGEST_DELAY = 2 ** 31 - 1;
// What `_slot` holds for a timer that is not waiting.
const FIRING = -1;
const FINISHED = -2;

/** @type {(Timeout | undefined)[]} */
const bySlot = [];
/** @type {Map<string, Timeout>} Those that a program has turned into numbers. */
const byId = new Map();
/** @type {WeakMap<Timeout, number>} */
const ids = new WeakMap();
/** @type {Timeout | undefined} */
let firing;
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

/** @param {Timeout} timer */
function leaveSlot(timer) {
  const slot = timer._slot;
  if (slot < 0) return;
  stop(slot);
  bySlot[slot] = undefined;
}

/** @param {Timeout} timer @param {number} from */
function restart(timer, from) {
  leaveSlot(timer);
  bySlot[(timer._slot = startFrom(timer._idleTimeout | 0 || 1, from))] = timer;
  if (!timer._referenced) setReferenced(timer._slot, 0);
}

/** @param {Timeout} timer */
function finish(timer) {
  timer._slot = FINISHED;
  if (byId.size > 0) byId.delete(String(ids.get(timer)));
}

/** @param {Timeout} timer */
function fire(timer) {
  bySlot[timer._slot] = undefined;
  timer._slot = FIRING;
  // The next period counts from the start of this call.
  const startedAt = timer._repeat ? now() : 0;
  frame.context = timer._context;
  try {
    if (!timer._onTimeout) timer._repeat = null;
    else if (timer._timerArgs === undefined) timer._onTimeout();
    else apply(timer._onTimeout, timer, timer._timerArgs);
  } catch (error) {
    state.onUncaught(error);
  }
  if (timer._repeat && timer._idleTimeout >= 0) {
    timer._idleTimeout = timer._repeat;
    restart(timer, startedAt || now());
  } else if (timer._slot === FIRING) {
    finish(timer);
  }
}

/** @param {Timeout} timer @param {boolean} referenced */
function reference(timer, referenced) {
  timer._referenced = referenced;
  if (timer._slot >= 0) setReferenced(timer._slot, referenced ? 1 : 0);
  return timer;
}

/** @param {unknown} handle A timer, or the number that it turns into. */
function clearTimeout(handle) {
  const timer = typeof handle === 'number' || typeof handle === 'string' ? byId.get(String(handle)) : handle;
  if (!(timer instanceof Timeout)) return;
  leaveSlot(timer);
  timer._onTimeout = null;
  timer._idleTimeout = -1;
  finish(timer);
}

// Its fields are few, and plain ones that the constructor assigns: the engine then makes it in one small allocation.
class Timeout {
  /**
   * @param {Function} callback
   * @param {unknown} delay
   * @param {unknown[] | undefined} args
   * @param {boolean} repeats
   */
  constructor(callback, delay, args, repeats) {
    const period = toDelay(delay);
    const slot = start(period | 0);
    this._idleTimeout = period;
    /** @type {Function | null} */
    this._onTimeout = callback;
    this._timerArgs = args;
    this._repeat = repeats ? period : null;
    this._context = frame.context;
    this._referenced = true;
    /** @type {number} */
    this._slot = slot;
    bySlot[slot] = this;
  }

  get _destroyed() {
    return this._slot === FINISHED;
  }

  ref() {
    return reference(this, true);
  }

  unref() {
    return reference(this, false);
  }

  hasRef() {
    return this._referenced;
  }

  refresh() {
    if (this._idleTimeout < 0) return this;
    if (this._destroyed && ids.has(this)) byId.set(String(ids.get(this)), this);
    restart(this, now());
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
    if (!ids.has(this)) ids.set(this, binding('watch').newId());
    if (!this._destroyed) byId.set(String(ids.get(this)), this);
    return ids.get(this);
  }
}

connectTimers((/** @type {number} */ slot) => {
  do {
    fire((firing = /** @type {Timeout} */ (bySlot[slot])));
    firing = undefined;
  } while (checkpoint() && (slot = nextDue()) >= 0);
});

/** Whether the callback of a timer that keeps the loop alive is running. */
const isFiring = () => firing?._slot === FIRING && firing._referenced;

module.exports = { Timeout, clearTimeout, isFiring };
