// Named channels on which code reports what it does, at no cost until someone subscribes.
'use strict';
const { nextTick } = require('../../runtime/dispatch.js');
const { defineLazyParts } = require('../../runtime/lazy.js');

const validate = () => require('../../runtime/validate.js');

/** @type {Map<string | symbol, WeakRef<Channel>>} */
const channels = new Map();
/** A channel that nobody listens to lives only as long as a program holds it. */
const active = new Set();
/** @type {FinalizationRegistry<string | symbol>} */
const onCollected = new FinalizationRegistry((name) => void (channels.get(name)?.deref() || channels.delete(name)));

/** A subscriber's fault must not disturb the code that reports. @param {unknown} error */
function reportUncaught(error) {
  nextTick(() => {
    throw error;
  });
}

class Channel {
  /** @type {Function[]} Replaced on each change, so that publish() is not disturbed by one. */
  #subscribers = [];
  /** @type {Map<any, Function | undefined> | undefined} */
  #stores;
  #isActive = false;

  /** @param {string | symbol} name */
  constructor(name) {
    this.name = name;
    channels.set(name, new WeakRef(this));
    onCollected.register(this, name);
  }

  #noteChange() {
    this.#isActive = this.#subscribers.length > 0 || Boolean(this.#stores?.size);
    if (this.#isActive) active.add(this);
    else active.delete(this);
  }

  get hasSubscribers() {
    return this.#isActive;
  }

  /** @param {Function} subscriber */
  subscribe(subscriber) {
    validate().validateFunction(subscriber, 'subscription');
    this.#subscribers = [...this.#subscribers, subscriber];
    this.#noteChange();
  }

  /** @param {Function} subscriber */
  unsubscribe(subscriber) {
    const at = this.#subscribers.indexOf(subscriber);
    if (at < 0) return false;
    this.#subscribers = this.#subscribers.toSpliced(at, 1);
    this.#noteChange();
    return true;
  }

  /** @param {unknown} store @param {Function} [transform] */
  bindStore(store, transform) {
    (this.#stores ??= new Map()).set(store, transform);
    this.#noteChange();
  }

  /** @param {unknown} store */
  unbindStore(store) {
    const wasBound = this.#stores?.delete(store) ?? false;
    this.#noteChange();
    return wasBound;
  }

  /** @param {unknown} message */
  publish(message) {
    if (!this.#isActive) return;
    for (const subscriber of this.#subscribers) {
      try {
        subscriber(message, this.name);
      } catch (error) {
        reportUncaught(error);
      }
    }
  }

  /** Publishes inside the bound stores, and stays in them until the result is disposed of. @param {unknown} message */
  withStoreScope(message) {
    /** @type {[store: any, outer: unknown][]} */
    const entered = [];
    for (const [store, transform] of this.#stores ?? []) {
      try {
        const value = transform ? transform(message) : message;
        entered.unshift([store, store.getStore()]);
        store.enterWith(value);
      } catch (error) {
        reportUncaught(error);
      }
    }
    this.publish(message);
    return { [Symbol.dispose]: () => entered.splice(0).forEach(([store, outer]) => store.enterWith(outer)) };
  }

  /** @param {unknown} message @param {Function} action @param {unknown} [self] @param {unknown[]} args */
  runStores(message, action, self, ...args) {
    if (!this.#isActive) return Reflect.apply(action, self, args);
    const scope = this.withStoreScope(message);
    try {
      return Reflect.apply(action, self, args);
    } finally {
      scope[Symbol.dispose]();
    }
  }
}

/** @param {string | symbol} name */
function channel(name) {
  const known = channels.get(name)?.deref();
  if (known) return known;
  if (typeof name !== 'string' && typeof name !== 'symbol') {
    throw require('../../runtime/errors.js').invalidArgType('channel', 'string|symbol', name);
  }
  return new Channel(name);
}

module.exports = {
  Channel,
  channel,
  hasSubscribers: (/** @type {string | symbol} */ name) => channels.get(name)?.deref()?.hasSubscribers ?? false,
  subscribe: (/** @type {string | symbol} */ name, /** @type {Function} */ subscriber) => channel(name).subscribe(subscriber),
  unsubscribe: (/** @type {string | symbol} */ name, /** @type {Function} */ subscriber) =>
    channel(name).unsubscribe(subscriber),
};
defineLazyParts(module.exports, 'builtins/diagnostics_channel', { tracing: 'tracingChannel boundedChannel BoundedChannel' });
