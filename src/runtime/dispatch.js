// The one way into a program's callbacks: restore the async context, call, run ticks, drain microtasks, report rejections.
'use strict';
const frame = binding('frame');
const microtasks = binding('microtasks');
const { drain, slots } = microtasks;
const { apply } = Reflect;

// As in dispatch.h.
const SLOT_TICKS_RUN = 63;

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
  /** Set once the program is exiting. */
  dropsTicks: false,
};

// Each tick is three entries of a chunk: callback, arguments, context. A chunk's last entry is the next chunk.
const CHUNK_END = 3 * 512;
/** @type {any[]} */
let firstChunk = [];
let lastChunk = firstChunk;
let tickStart = 0;
let tickEnd = 0;

/**
 * @param {Function} callback
 * @param {unknown[]} args
 */
function nextTick(callback, ...args) {
  if (typeof callback !== 'function') throw require('./errors.js').invalidArgType('callback', 'function', callback);
  if (state.dropsTicks) return;
  if (state.Task !== undefined) callback = new state.Task('TickObject').around(callback);
  if (tickEnd === CHUNK_END) {
    lastChunk = lastChunk[CHUNK_END] = new Array(CHUNK_END + 1);
    tickEnd = 0;
  }
  const chunk = lastChunk;
  const at = tickEnd;
  chunk[at] = callback;
  chunk[at + 1] = args.length === 0 ? undefined : [...args];
  chunk[at + 2] = frame.context;
  tickEnd = at + 3;
}

function runNextTick() {
  const chunk = firstChunk;
  const at = tickStart;
  const callback = chunk[at];
  const args = chunk[at + 1];
  frame.context = chunk[at + 2];
  slots[SLOT_TICKS_RUN]++;
  chunk[at] = chunk[at + 1] = chunk[at + 2] = undefined;
  if (at + 3 === tickEnd && chunk === lastChunk) {
    tickStart = tickEnd = 0;
  } else if ((tickStart = at + 3) === CHUNK_END) {
    firstChunk = chunk[CHUNK_END];
    tickStart = 0;
  }
  try {
    if (args === undefined) callback();
    else apply(callback, undefined, args);
  } catch (error) {
    state.onUncaught(error);
  }
}

// A short program ends before the gauge would repay its making. A probe misses when the engine's ring buffer wraps around.
const DRAINS_BETWEEN_PROBES = 100;
const MOST_PROBES = 4;
const mayDrain = microtasks.mayDrain();
let blindDrains = 0;
/** @type {(() => boolean) | undefined} Whether a drain would find nothing to do. Having it also proves that draining works. */
let isIdle;

function drainBlindly() {
  drain();
  if (++blindDrains % DRAINS_BETWEEN_PROBES === 0 && blindDrains <= MOST_PROBES * DRAINS_BETWEEN_PROBES) {
    isIdle = require('../engine/microtask-gauge.js').makeGauge(drain);
  }
}

/** @returns {boolean} Whether the last drain left anything to do. */
function hasMoreWork() {
  return tickEnd > 0 || (state.reportRejections !== undefined && state.reportRejections());
}

/**
 * Follows every callback. Only a script that the loop entered may call it.
 * @returns {boolean} False if the microtasks may have yet to run: the caller must then return to C, which finishes the checkpoint.
 */
function checkpoint() {
  do {
    while (tickEnd > 0) runNextTick();
    frame.context = undefined;
    if (!mayDrain) return false;
    if (isIdle === undefined) drainBlindly();
    else if (!isIdle()) drain();
  } while (hasMoreWork());
  return isIdle !== undefined;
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

binding('runtime').connect(dispatch, invoke, resumeCheckpoint, errorHook);
microtasks.onRejection((/** @type {Promise<unknown>} */ promise, /** @type {unknown} */ reason) =>
  state.onRejection(promise, reason),
);

const NativePromise = Promise;
/** @type {Promise<void> | undefined} */
let resolved;
const { then } = Promise.prototype;

/** @param {() => void} callback */
function queueMicrotask(callback) {
  if (typeof callback !== 'function') throw require('./errors.js').invalidArgType('callback', 'function', callback);
  const { context } = frame;
  then.call((resolved ??= NativePromise.resolve()), () => void invoke(callback, context));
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
