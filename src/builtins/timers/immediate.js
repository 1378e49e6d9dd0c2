// The queue of immediates. The loop reads its counts to decide whether to wait, and runs it after each poll.
'use strict';
const { checkpoint, frame, state } = require('../../runtime/dispatch.js');
const { connectImmediates, skipToImmediates } = binding('timers');
const { apply } = Reflect;

// The fields of immediate_counts.
const WAITING = 0;
const REFERENCED = 1;

// The queue is a list of chunks, so that a long one is neither copied as it grows nor marked one link at a time.
const CHUNK_END = 1024;
/** @type {any[]} Its last entry is the next chunk. */
let firstChunk = [];
let lastChunk = firstChunk;
let queueStart = 0;
let queueEnd = 0;
let leftThisTurn = 0;
/** @type {WeakMap<Immediate, InstanceType<NonNullable<typeof state.Task>>>} While someone watches. */
const tasks = new WeakMap();

// Its fields are few, and plain ones that the constructor assigns: the engine then makes it in one small allocation.
class Immediate {
  /** @param {Function} callback @param {unknown[] | undefined} args */
  constructor(callback, args) {
    /** @type {Function | null} */
    this._onImmediate = state.Task === undefined ? callback : watched(this, new state.Task('Immediate'), callback);
    this._argv = args;
    this._context = frame.context;
    /** @type {boolean | null} Null once it has started or been cleared. */
    this._referenced = true;
    if (queueEnd === CHUNK_END) {
      lastChunk = lastChunk[CHUNK_END] = new Array(CHUNK_END + 1);
      queueEnd = 0;
    }
    lastChunk[queueEnd++] = this;
    counts[WAITING]++;
    counts[REFERENCED]++;
  }

  get _destroyed() {
    return this._referenced === null;
  }

  ref() {
    return reference(this, true);
  }

  unref() {
    return reference(this, false);
  }

  hasRef() {
    return this._referenced === true;
  }

  [Symbol.dispose]() {
    clearImmediate(this);
  }
}

/** @param {Immediate} immediate @param {InstanceType<NonNullable<typeof state.Task>>} task @param {Function} callback */
function watched(immediate, task, callback) {
  tasks.set(immediate, task);
  return task.around(callback);
}

/** @param {Immediate} immediate @param {boolean | null} referenced */
function reference(immediate, referenced) {
  if (immediate._referenced === null) return immediate;
  counts[REFERENCED] += (referenced ? 1 : 0) - (immediate._referenced ? 1 : 0);
  immediate._referenced = referenced;
  return immediate;
}

/** @param {unknown} immediate It stays in the queue, empty, until its turn. */
function clearImmediate(immediate) {
  if (!(immediate instanceof Immediate) || immediate._destroyed) return;
  reference(immediate, null)._onImmediate = null;
  if (state.Task !== undefined) tasks.get(immediate)?.note('cancelled');
}

function runNext() {
  const chunk = firstChunk;
  const immediate = chunk[queueStart];
  chunk[queueStart++] = undefined;
  if (queueStart === queueEnd && chunk === lastChunk) {
    queueStart = queueEnd = 0;
  } else if (queueStart === CHUNK_END) {
    firstChunk = chunk[CHUNK_END];
    queueStart = 0;
  }
  leftThisTurn--;
  if (immediate._referenced === null) return;
  frame.context = reference(immediate, null)._context;
  try {
    if (immediate._argv === undefined) immediate._onImmediate();
    else apply(immediate._onImmediate, immediate, immediate._argv);
  } catch (error) {
    state.onUncaught(error);
  }
  immediate._onImmediate = null;
}

/** @returns {boolean} Whether this turn's are done. */
function runImmediates() {
  do {
    if (leftThisTurn === 0) {
      leftThisTurn = counts[WAITING] | 0;
      counts[WAITING] = 0;
    }
    while (leftThisTurn > 0) {
      runNext();
      if (!checkpoint()) return leftThisTurn === 0;
    }
  } while (counts[REFERENCED] > 0 && skipToImmediates());
  return true;
}

const counts = new Uint32Array(connectImmediates(runImmediates));

module.exports = { Immediate, clearImmediate };
