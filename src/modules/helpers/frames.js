// Carries the async context across the suspensions of one call (see syntax/emit_async.c). A frame that a microtask resumes
// puts back what it found when it next stops, so code that has no frame never sees a store that is not its own.
'use strict';
const state = binding('frame');
const { apply } = Reflect;
const { asyncIterator, iterator: syncIterator } = Symbol;

const CALLED = 0; // it runs under its caller, and shares that one's context
const RESUMED = 1;
const SUSPENDED = 2;
const YIELDED = 3;

/** @type {object | undefined} The async generator whose next(), return() or throw() is on the stack. */
let driven;
/** @type {WeakMap<object, Frame>} */
const generatorFrames = new WeakMap();

/** @type {(value: unknown) => boolean} */
const isObject = (value) => (typeof value === 'object' && value !== null) || typeof value === 'function';
/** @type {(value: unknown) => unknown} */
let carryThenable = (value) => (carryThenable = require('./promises.js').carry)(value);

/** @param {unknown} value What an async function returns. */
const carry = (value) => (state.context === undefined ? value : carryThenable(value));

class Frame {
  constructor() {
    this.phase = CALLED;
    /** @type {unknown} Its own context while it is suspended, and the one to put back while it is resumed. */
    this.other = undefined;
  }

  /** @param {unknown} [value] What is about to be awaited. */
  suspend(value) {
    if (this.phase >= SUSPENDED) this.resume();
    const { context } = state;
    if (context !== undefined) value = carryThenable(value);
    if (this.phase === RESUMED) state.context = this.other;
    this.other = context;
    this.phase = SUSPENDED;
    return value;
  }

  /** @param {unknown} [value] */
  yield(value) {
    value = this.suspend(value);
    this.phase = YIELDED;
    return value;
  }

  /** @param {unknown} [value] */
  resume(value) {
    if (driven === undefined) {
      const { context } = state;
      state.context = this.other;
      this.other = context;
      this.phase = RESUMED;
    } else {
      this.phase = CALLED;
    }
    return value;
  }

  /** Where a rejection, which skips `resume`, may have led. */
  rejoin() {
    if (this.phase >= SUSPENDED) this.resume();
  }

  leave() {
    if (this.phase === RESUMED) state.context = this.other;
  }

  /** @param {any} source What `for await` or `yield*` is about to walk. */
  iterate(source) {
    let method = source?.[asyncIterator];
    const isAsync = method !== undefined && method !== null;
    if (!isAsync) method = source?.[syncIterator];
    if (typeof method !== 'function')
      throw new TypeError(`${isObject(source) ? 'object' : String(source)} is not async iterable`);
    const iterator = apply(method, source, []);
    if (!isObject(iterator))
      throw new TypeError(`Result of the Symbol.${isAsync ? 'asyncIterator' : 'iterator'} method is not an object`);
    return new (isAsync ? AsyncSteps : SyncSteps)(this, iterator);
  }
}

/** Stands between the engine and an iterator, because the engine suspends after each step without a word. */
class Steps {
  /** @param {Frame} frame @param {any} iterator */
  constructor(frame, iterator) {
    this.frame = frame;
    this.iterator = iterator;
    this.advance = iterator.next;
  }

  /** @param {unknown} result Of a step. */
  wait(result) {
    return this.frame.suspend(result);
  }

  /** `for await` passes nothing, and `yield*` one value. @param {unknown} [value] */
  next(value) {
    this.frame.rejoin();
    const { advance, iterator } = this;
    return this.wait(arguments.length === 0 ? advance.call(iterator) : advance.call(iterator, value));
  }

  /** @param {'return' | 'throw'} name */
  optional(name) {
    const method = this.iterator[name];
    if (typeof method !== 'function') return method;
    return (/** @type {unknown[]} */ ...args) => {
      this.frame.rejoin();
      return this.wait(apply(method, this.iterator, args));
    };
  }

  get return() {
    return this.optional('return');
  }

  get throw() {
    return this.optional('throw');
  }
}

class AsyncSteps extends Steps {
  [asyncIterator]() {
    return this;
  }
}

class SyncSteps extends Steps {
  [syncIterator]() {
    return this;
  }

  get [asyncIterator]() {
    return undefined;
  }

  /** When a value is rejected, the engine closes the iterator, and never wakes the loop if that has no `return`. */
  get return() {
    const missing = this.frame.phase === SUSPENDED ? (/** @type {unknown} */ value) => ({ value, done: true }) : undefined;
    return this.optional('return') ?? missing;
  }

  /** The engine awaits the value too. @param {any} result */
  wait(result) {
    if (state.context !== undefined && isObject(result)) result = { done: result.done, value: carry(result.value) };
    this.frame.suspend();
    return result;
  }
}

const frame = () => new Frame();

function generatorFrame() {
  const made = new Frame();
  if (driven !== undefined) generatorFrames.set(driven, made);
  return made;
}

/**
 * Calls a method of an async generator. One that waits at a `yield` then goes on in its caller's context.
 * @param {Function} method
 * @param {any} generator
 * @param {unknown[]} args
 */
function drive(method, generator, args) {
  const outer = driven;
  driven = isObject(generator) ? generator : undefined;
  try {
    return apply(method, generator, args);
  } finally {
    driven = outer;
  }
}

/** return() resumes a generator from a microtask, so the caller's context is left with its frame. @type {typeof drive} */
function driveToEnd(method, generator, args) {
  const own = generatorFrames.get(generator);
  if (own?.phase === YIELDED) own.other = state.context;
  return drive(method, generator, args);
}

module.exports = { Frame, carry, drive, driveToEnd, frame, generatorFrame };
