// The one way into a program's callbacks: restore the async context, call, run ticks, drain microtasks, report rejections.
'use strict';
const frame = binding('frame');
const microtasks = binding('microtasks');
const { drain } = microtasks;
const { apply } = Reflect;

/** What the layers above plug in. */
const state = {
  /** @type {(error: unknown, fromPromise?: boolean) => void} */
  onUncaught: (error) => {
    throw error;
  },
  /** @type {(promise: Promise<unknown>, reason: unknown) => void} */
  onRejection: () => {},
  /** @type {(() => boolean) | undefined} Set while rejections wait to be reported; says whether it ran any code. */
  reportRejections: undefined,
  /** @type {typeof import('./watch.js').Task | undefined} Set while someone watches the loop. */
  Task: undefined,
};

// Each tick is three entries: callback, arguments, context. Two arrays take turns, so a long chain reuses their room.
/** @type {any[]} */
let ticks = [];
/** @type {any[]} */
let spareTicks = [];
let tickEnd = 0;
const MOST_KEPT_ENTRIES = 3 * 4096;

/**
 * @param {Function} callback
 * @param {unknown[]} args
 */
function nextTick(callback, ...args) {
  if (typeof callback !== 'function') throw require('./errors.js').invalidArgType('callback', 'function', callback);
  const at = tickEnd;
  ticks[at] = state.Task === undefined ? callback : new state.Task('TickObject').around(callback);
  ticks[at + 1] = args.length === 0 ? undefined : args;
  ticks[at + 2] = frame.context;
  tickEnd = at + 3;
}

function runTicks() {
  while (tickEnd > 0) {
    const batch = ticks;
    const end = tickEnd;
    ticks = spareTicks;
    tickEnd = 0;
    for (let at = 0; at < end; at += 3) {
      const callback = batch[at];
      const args = batch[at + 1];
      frame.context = batch[at + 2];
      batch[at] = batch[at + 1] = batch[at + 2] = undefined;
      try {
        if (args === undefined) callback();
        else apply(callback, undefined, args);
      } catch (error) {
        state.onUncaught(error);
      }
    }
    spareTicks = end > MOST_KEPT_ENTRIES ? [] : batch;
  }
}

// A short program ends before the gauge would repay its making.
const DRAINS_BETWEEN_PROBES = 200;
let drainsUntilProbe = DRAINS_BETWEEN_PROBES;
let probesLeft = 3;

/** @type {() => boolean} Whether a drain would find nothing to do. */
let isIdle = () => {
  if (probesLeft === 0 || --drainsUntilProbe > 0) return false;
  drain();
  const gauge = require('../engine/microtask-gauge.js').makeGauge(drain);
  if (gauge !== undefined) isIdle = gauge;
  // The probe misses when the engine's ring buffer wraps around.
  drainsUntilProbe = DRAINS_BETWEEN_PROBES;
  probesLeft--;
  return true;
};

/** @returns {boolean} Whether the last drain left anything to do. */
function hasMoreWork() {
  return tickEnd > 0 || (state.reportRejections !== undefined && state.reportRejections());
}

/**
 * Follows every callback. Only a script that the loop entered may call it.
 * @returns {boolean} False if the microtasks have yet to run: the caller must then return to C, which finishes the checkpoint.
 */
function checkpoint() {
  do {
    if (tickEnd > 0) runTicks();
    frame.context = undefined;
    if (!drainsFromScript) return false;
    if (!isIdle()) drain();
  } while (hasMoreWork());
  return true;
}

function resumeCheckpoint() {
  return hasMoreWork() && !checkpoint();
}

/**
 * @param {Function | null} callback Null when C failed to make the arguments; the error is then the only one.
 * @param {unknown} context
 * @param {unknown[]} args
 */
function invoke(callback, context, ...args) {
  const outer = frame.context;
  frame.context = context;
  try {
    if (callback === null) throw args[0];
    return callback(...args);
  } catch (error) {
    return state.onUncaught(error);
  } finally {
    frame.context = outer;
  }
}

/** @type {typeof invoke} */
function dispatch(callback, context, ...args) {
  const result = callback === undefined ? undefined : invoke(callback, context, ...args);
  checkpoint();
  return result;
}

/** @type {(name: string, ...args: unknown[]) => unknown} */
const errorHook = (name, ...args) => /** @type {any} */ (require('./errors.js'))[name](...args);

const drainsFromScript = binding('runtime').connect(dispatch, invoke, resumeCheckpoint, errorHook);
microtasks.onRejection((/** @type {Promise<unknown>} */ promise, /** @type {unknown} */ reason) =>
  state.onRejection(promise, reason),
);

const resolved = Promise.resolve();
const { then } = Promise.prototype;

/** @param {() => void} callback */
function queueMicrotask(callback) {
  if (typeof callback !== 'function') throw require('./errors.js').invalidArgType('callback', 'function', callback);
  const { context } = frame;
  then.call(resolved, () => void invoke(callback, context));
}

/**
 * @template {Function} F
 * @param {F} callback
 * @returns {F} `callback`, made to run in the async context that is current now.
 */
function inCurrentContext(callback) {
  const { context } = frame;
  /** @this {unknown} @param {unknown[]} args */
  function bound(...args) {
    const outer = frame.context;
    frame.context = context;
    try {
      return apply(callback, this, args);
    } finally {
      frame.context = outer;
    }
  }
  return /** @type {any} */ (bound);
}

module.exports = { checkpoint, frame, inCurrentContext, nextTick, queueMicrotask, state };
