// The queue of immediates. The loop reads its counts to decide whether to wait, and runs it after each poll.
'use strict';
const { checkpoint, frame, state } = require('../../runtime/dispatch.js');
const { apply } = Reflect;

// The fields of immediate_counts.
const WAITING = 0;
const REFERENCED = 1;

/** @type {Immediate | undefined} The first for the next turn. */
let first;
/** @type {Immediate | undefined} */
let last;
/** @type {Immediate | undefined} What is left of this turn's. */
let due;
/** @type {Uint32Array} */
let counts;
/** @type {(handle: unknown) => void} */
let clearImmediate;

class Immediate {
  /** @type {Immediate | undefined} */
  #next;
  #referenced = true;
  #context = frame.context;
  #task = state.Task === undefined ? undefined : new state.Task('Immediate');

  /** @param {Function} callback @param {unknown[] | undefined} args */
  constructor(callback, args) {
    /** @type {Function | null} */
    this._onImmediate = callback;
    this._argv = args;
    this._destroyed = false;
    if (last === undefined) first = this;
    else last.#next = this;
    last = this;
    counts[WAITING]++;
    counts[REFERENCED]++;
  }

  #retire() {
    if (this.#referenced) counts[REFERENCED]--;
    this.#referenced = false;
    this._destroyed = true;
  }

  #fire() {
    this.#retire();
    frame.context = this.#context;
    this.#task?.note('started');
    try {
      if (this._argv === undefined) /** @type {Function} */ (this._onImmediate)();
      else apply(/** @type {Function} */ (this._onImmediate), this, this._argv);
    } catch (error) {
      state.onUncaught(error);
    }
    this._onImmediate = null;
    this.#task?.note('ended');
  }

  ref() {
    if (!this._destroyed && !this.#referenced) counts[REFERENCED]++;
    this.#referenced = !this._destroyed;
    return this;
  }

  unref() {
    if (this.#referenced) counts[REFERENCED]--;
    this.#referenced = false;
    return this;
  }

  hasRef() {
    return this.#referenced;
  }

  [Symbol.dispose]() {
    clearImmediate(this);
  }

  static {
    clearImmediate = (handle) => {
      if (typeof handle !== 'object' || handle === null || !(#next in handle) || handle._destroyed) return;
      // It stays in the queue, empty, until its turn.
      handle.#retire();
      handle._onImmediate = null;
      handle.#task?.note('cancelled');
    };

    /** @returns {boolean} Whether this turn's are done. */
    function runImmediates() {
      if (due === undefined) {
        due = first;
        first = last = undefined;
        counts[WAITING] = 0;
      }
      while (due !== undefined) {
        const immediate = due;
        due = immediate.#next;
        immediate.#next = undefined;
        if (immediate._destroyed) continue;
        immediate.#fire();
        if (!checkpoint()) break;
      }
      return due === undefined;
    }

    counts = new Uint32Array(binding('timers').connectImmediates(runImmediates));
  }
}

// @ts-expect-error The class assigns it.
module.exports = { Immediate, clearImmediate };
