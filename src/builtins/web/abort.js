'use strict';
const { validateAbortSignal, validateUint32 } = require('../../runtime/validate.js');
const { Event, EventTarget, defineEventHandler, fireEvent, registryOf } = require('./event-target.js');
const { INSPECT, defineInterface, inspectFields } = require('./interface.js');

const errors = () => require('../../runtime/errors.js');
/** @param {string} message @param {string} name */
const domException = (message, name) => new (require('./dom-exception.js').DOMException)(message, name);
const defaultReason = () => domException('This operation was aborted', 'AbortError');

const INTERNAL = Symbol('internal');

/** Timers and sources hold their signals weakly. One that has listeners is kept here until it aborts, or no longer can. */
const awaited = new Set();
/** @type {FinalizationRegistry<() => void>} */
const onCollected = new FinalizationRegistry((cleanUp) => cleanUp());

/** @type {(signal: AbortSignal, reason: unknown) => void} */
let abort;

class AbortSignal extends EventTarget {
  #aborted = false;
  /** @type {unknown} */
  #reason;
  /** @type {Set<WeakRef<AbortSignal>> | undefined} The signals that any() made from this one. */
  #followers;
  /** @type {Set<WeakRef<AbortSignal>> | undefined} For one that any() made: those it follows, which follow none. */
  #sources;
  /** @type {WeakRef<AbortSignal> | undefined} */
  #weak;

  /** @param {symbol} [key] */
  constructor(key = undefined) {
    if (key !== INTERNAL) throw errors().illegalConstructor();
    super();
    this.#registry.limit = 0;
  }

  get #registry() {
    return /** @type {NonNullable<ReturnType<typeof registryOf>>} */ (registryOf(this));
  }

  get aborted() {
    return this.#aborted;
  }
  get reason() {
    return this.#reason;
  }
  throwIfAborted() {
    if (this.#aborted) throw this.#reason;
  }

  /** @param {number} depth @param {object} options */
  [INSPECT](depth, options) {
    return depth < 0 ? '[AbortSignal]' : inspectFields(this, ['aborted'], depth, options);
  }

  /** @param {unknown} reason */
  static abort(reason = defaultReason()) {
    const signal = new AbortSignal(INTERNAL);
    abort(signal, reason);
    return signal;
  }

  /** @param {number} delay */
  static timeout(delay) {
    validateUint32(delay, 'delay');
    const signal = new AbortSignal(INTERNAL);
    signal.#keepWhileAwaited();
    AbortSignal.#abortAfter(new WeakRef(signal), delay);
    return signal;
  }

  /** Apart from timeout(), so that its closures cannot hold the signal. @param {WeakRef<any>} weak @param {number} delay */
  static #abortAfter(weak, delay) {
    const { clearTimeout, setTimeout } = require('timers');
    const timer = setTimeout(() => {
      const signal = weak.deref();
      if (signal) abort(signal, domException('The operation was aborted due to timeout', 'TimeoutError'));
    }, delay).unref();
    onCollected.register(weak.deref(), () => clearTimeout(timer));
  }

  /** @param {any} iterable */
  static any(iterable) {
    if (typeof iterable !== 'object' || typeof iterable?.[Symbol.iterator] !== 'function') {
      throw errors().codedError(TypeError, 'ERR_INVALID_ARG_TYPE', 'signals cannot be converted to sequence.');
    }
    /** @type {AbortSignal[]} */
    const signals = [...iterable];
    signals.forEach((signal, i) => {
      if (Object(signal) === signal && #aborted in signal) return;
      throw errors().codedError(TypeError, 'ERR_INVALID_ARG_TYPE', `signals[${i}] is not of type AbortSignal.`);
    });
    const follower = new AbortSignal(INTERNAL);
    const first = signals.find((signal) => signal.#aborted);
    if (first) abort(follower, first.#reason);
    else follower.#follow(signals.flatMap((signal) => [...(signal.#sources ?? [(signal.#weak ??= new WeakRef(signal))])]));
    return follower;
  }

  /** @param {WeakRef<AbortSignal>[]} sources */
  #follow(sources) {
    this.#sources = new Set(sources);
    this.#weak = new WeakRef(this);
    for (const weak of this.#sources) {
      const source = weak.deref();
      if (source === undefined) this.#sources.delete(weak);
      else source.#addFollower(this.#weak);
    }
    this.#keepWhileAwaited();
    onCollected.register(this, AbortSignal.#unfollow.bind(undefined, this.#weak, this.#sources));
  }

  /** @param {WeakRef<AbortSignal>} follower */
  #addFollower(follower) {
    if (this.#followers === undefined) {
      this.#followers = new Set();
      onCollected.register(this, AbortSignal.#releaseFollowers.bind(undefined, this.#weak, this.#followers));
    }
    this.#followers.add(follower);
    this.#registry.onChange?.('abort', 1);
  }

  /** @param {WeakRef<AbortSignal>} follower @param {Set<WeakRef<AbortSignal>>} sources */
  static #unfollow(follower, sources) {
    for (const weak of sources) {
      const source = weak.deref();
      if (source) source.#followers?.delete(follower);
    }
  }

  /** @param {any} source It has been collected. @param {Set<WeakRef<AbortSignal>>} followers */
  static #releaseFollowers(source, followers) {
    for (const weak of followers) {
      const follower = weak.deref();
      if (follower && follower.#sources?.delete(source) && follower.#sources.size === 0) awaited.delete(follower);
    }
  }

  #keepWhileAwaited() {
    this.#registry.onChange = (type, count) => {
      if (type !== 'abort' || this.#aborted || this.#sources?.size === 0) return;
      if (count > 0 || this.#followers?.size) awaited.add(this);
      else awaited.delete(this);
    };
  }

  static {
    abort = (signal, reason) => {
      if (signal.#aborted) return;
      const all = [signal];
      for (const weak of signal.#followers ?? []) {
        const follower = weak.deref();
        if (follower && !follower.#aborted) all.push(follower);
      }
      // Every one of them reads as aborted before any listener runs.
      for (const each of all) {
        each.#aborted = true;
        each.#reason = reason;
        awaited.delete(each);
        if (each.#weak && each.#sources) AbortSignal.#unfollow(each.#weak, each.#sources);
      }
      for (const each of all) fireEvent(each, new Event('abort'));
    };
  }
}
defineEventHandler(AbortSignal.prototype, 'abort');
defineInterface(AbortSignal);

class AbortController {
  /** @type {AbortSignal | undefined} */
  #signal;

  get signal() {
    return (this.#signal ??= new AbortSignal(INTERNAL));
  }

  /** @param {unknown} reason */
  abort(reason = defaultReason()) {
    abort((this.#signal ??= new AbortSignal(INTERNAL)), reason);
  }

  /** @param {number} depth @param {object} options */
  [INSPECT](depth, options) {
    return depth < 0 ? '[AbortController]' : inspectFields(this, ['signal'], depth, options);
  }
}
defineInterface(AbortController);

/**
 * util.aborted
 * @param {any} signal
 * @param {object} resource Once it has been collected, the promise never settles.
 */
async function aborted(signal, resource) {
  validateAbortSignal(signal ?? null, 'signal');
  if (Object(resource) !== resource) throw errors().invalidArgType('resource', 'object', resource);
  if (signal.aborted) return undefined;
  const { promise, resolve } = Promise.withResolvers();
  onCollected.register(resource, require('events').addAbortListener(signal, resolve)[Symbol.dispose], promise);
  return promise.finally(onCollected.unregister.bind(onCollected, promise));
}

module.exports = { AbortController, AbortSignal, aborted };
