// Event and EventTarget. There is no tree of targets, so an event neither bubbles nor is captured.
'use strict';
const EventEmitter = require('events');
const { nextTick } = require('../../runtime/dispatch.js');
const { validateAbortSignal, validateObject } = require('../../runtime/validate.js');
const { INSPECT, defineInterface, inspectFields } = require('./interface.js');
const { now } = binding('runtime');

const errors = () => require('../../runtime/errors.js');
const kUnstoppable = Symbol.for('gyre.unstoppable');
const PHASES = { NONE: 0, CAPTURING_PHASE: 1, AT_TARGET: 2, BUBBLING_PHASE: 3 };

/** @type {(value: any) => Record<string, any> | undefined} */
let stateOfEvent;

/** @param {unknown} event */
function stateOf(event) {
  const state = stateOfEvent(event);
  if (state === undefined) throw errors().invalidThis('Event');
  return state;
}

class Event {
  #state;

  static {
    stateOfEvent = (value) => (Object(value) === value && #state in value ? value.#state : undefined);
  }

  /** @param {unknown} type @param {any} [options] */
  constructor(type, options = undefined) {
    if (arguments.length === 0) throw errors().missingArgs('type');
    if (options != null) validateObject(options, 'options');
    this.#state = {
      type: `${type}`,
      bubbles: Boolean(options?.bubbles),
      cancelable: Boolean(options?.cancelable),
      composed: Boolean(options?.composed),
      timeStamp: now(),
      target: null,
      isTrusted: false,
      isDispatching: false,
      inPassiveListener: false,
      isCanceled: false,
      isStopped: false,
      isStoppedNow: false,
    };
  }

  /** @param {unknown} type */
  initEvent(type, bubbles = false, cancelable = false) {
    if (arguments.length === 0) throw errors().missingArgs('type');
    const state = stateOf(this);
    if (!state.isDispatching) Object.assign(state, { type: `${type}`, bubbles: !!bubbles, cancelable: !!cancelable });
  }
  stopImmediatePropagation() {
    Object.assign(stateOf(this), { isStopped: true, isStoppedNow: true });
  }
  stopPropagation() {
    stateOf(this).isStopped = true;
  }
  preventDefault() {
    const state = stateOf(this);
    if (state.cancelable && !state.inPassiveListener) state.isCanceled = true;
  }
  composedPath() {
    return stateOf(this).isDispatching ? [stateOf(this).target] : [];
  }
  get srcElement() {
    return stateOf(this).target;
  }
  get currentTarget() {
    return stateOf(this).isDispatching ? stateOf(this).target : null;
  }
  get defaultPrevented() {
    return stateOf(this).isCanceled;
  }
  get returnValue() {
    return !stateOf(this).isCanceled;
  }
  get eventPhase() {
    return stateOf(this).isDispatching ? PHASES.AT_TARGET : PHASES.NONE;
  }
  get cancelBubble() {
    return stateOf(this).isStopped;
  }
  set cancelBubble(value) {
    if (value) stateOf(this).isStopped = true;
  }

  /** @param {number} depth @param {object} options */
  [INSPECT](depth, options) {
    stateOf(this);
    return depth < 0
      ? this.constructor.name
      : inspectFields(this, ['type', 'defaultPrevented', 'cancelable', 'timeStamp'], depth, options);
  }
}
for (const name of ['type', 'target', 'bubbles', 'cancelable', 'composed', 'timeStamp', 'isTrusted']) {
  Object.defineProperty(Event.prototype, name, {
    configurable: name !== 'isTrusted',
    enumerable: true,
    get() {
      return stateOf(this)[name];
    },
  });
}
defineInterface(Event, PHASES);

class CustomEvent extends Event {
  #detail;

  /** @param {unknown} type @param {any} [options] */
  constructor(type, options = undefined) {
    if (arguments.length === 0) throw errors().missingArgs('type');
    super(type, options);
    this.#detail = options?.detail ?? null;
  }

  get detail() {
    if (Object(this) !== this || !(#detail in this)) throw errors().invalidThis('CustomEvent');
    return this.#detail;
  }
}
defineInterface(CustomEvent);

/**
 * @typedef {object} Listener
 * @property {any} callback
 * @property {boolean} capture
 * @property {boolean} [once]
 * @property {boolean} [passive]
 * @property {boolean} [unstoppable]
 * @property {boolean} [isRemoved]
 * @property {() => void} [release]
 */

/** One target's listeners. A list only ever grows in place, so a dispatch walks it without making a copy. */
class Registry {
  /** @type {Map<string, Listener[]>} */
  lists = new Map();
  /** @type {Record<string, { value: any, callback: Function }> | undefined} The values of properties such as onabort. */
  handlers;
  /** @type {((type: string, count: number) => void) | undefined} For a target that stays alive while it is listened to. */
  onChange;
  /** @type {number} */
  limit = EventEmitter.defaultMaxListeners;
  warned = false;

  /** @param {string} type */
  callbacks(type) {
    return (this.lists.get(type) ?? []).map(({ callback }) => callback);
  }

  /** @param {string} type @param {unknown} callback @param {boolean} capture */
  find(type, callback, capture) {
    return this.lists.get(type)?.find((listener) => listener.callback === callback && listener.capture === capture);
  }

  /** @param {object} target @param {string} type @param {Listener} listener */
  add(target, type, listener) {
    const list = this.lists.get(type) ?? [];
    this.lists.set(type, list);
    const count = list.push(listener);
    if (count > this.limit && this.limit > 0 && !this.warned) {
      this.warned = true;
      require('../events/faults.js').warnOfLeak(true, target, type, count, this.limit);
    }
    this.onChange?.(type, count);
  }

  /** @param {string} type @param {Listener | undefined} listener */
  remove(type, listener) {
    if (listener === undefined || listener.isRemoved) return;
    listener.isRemoved = true;
    listener.release?.();
    const rest = (this.lists.get(type) ?? []).filter((other) => other !== listener);
    if (rest.length > 0) this.lists.set(type, rest);
    else this.lists.delete(type);
    this.onChange?.(type, rest.length);
  }
}

const kRegistry = Symbol('kEvents');

/** @param {any} value @returns {Registry | undefined} */
const registryOf = (value) => value?.[kRegistry];

/** @param {unknown} target */
function checkedRegistry(target) {
  const registry = registryOf(target);
  if (registry === undefined) throw errors().invalidThis('EventTarget');
  return registry;
}

/** @param {unknown} callback @returns {boolean} False for null and undefined, which are ignored. */
function isListener(callback) {
  if (callback != null && Object(callback) !== callback) throw errors().invalidArgType('listener', 'EventListener', callback);
  return callback != null;
}

/** @param {unknown} error */
function reportUncaught(error) {
  nextTick(() => {
    throw error;
  });
}

/** @param {any} target @param {Listener} listener @param {Event} event */
function notify(target, { callback }, event) {
  try {
    const result = typeof callback === 'function' ? callback.call(target, event) : callback.handleEvent?.(event);
    if (typeof result?.then === 'function') result.then(undefined, reportUncaught);
  } catch (error) {
    reportUncaught(error);
  }
}

/** Dispatches an event that the runtime made. @param {object} target @param {Event} event */
function fireEvent(target, event, isTrusted = true) {
  const registry = checkedRegistry(target);
  const state = stateOf(event);
  const { type } = state;
  state.target = target;
  state.isTrusted = isTrusted;
  state.isDispatching = true;
  const list = registry.lists.get(type) ?? [];
  for (let i = 0, count = list.length; i < count; i++) {
    const listener = list[i];
    if (listener.isRemoved || (state.isStoppedNow && !listener.unstoppable)) continue;
    if (listener.once) registry.remove(type, listener);
    state.inPassiveListener = listener.passive;
    notify(target, listener, event);
  }
  state.isDispatching = state.inPassiveListener = false;
  return !state.isCanceled;
}

class EventTarget {
  [kRegistry] = new Registry();

  /** @param {unknown} name @param {unknown} callback @param {any} [options] */
  addEventListener(name, callback, options = undefined) {
    const registry = checkedRegistry(this);
    if (arguments.length < 2) throw errors().missingArgs('type', 'listener');
    if (typeof options === 'boolean' || options == null) options = { capture: options };
    if (Object(options) !== options) validateObject(options, 'options');
    const { capture, once, passive, signal } = options;
    validateAbortSignal(signal, 'options.signal');
    const type = `${name}`;
    if (!isListener(callback)) return require('../events/faults.js').warnOfNullListener(this, type, callback);
    if (signal?.aborted || registry.find(type, callback, Boolean(capture))) return undefined;
    const unstoppable = options[kUnstoppable];
    /** @type {Listener} */
    const listener = { callback, capture: Boolean(capture), once, passive, unstoppable, isRemoved: false, release: undefined };
    if (signal) listener.release = EventEmitter.addAbortListener(signal, () => registry.remove(type, listener))[Symbol.dispose];
    return registry.add(this, type, listener);
  }

  /** @param {unknown} name @param {unknown} callback @param {any} [options] */
  removeEventListener(name, callback, options = undefined) {
    const registry = checkedRegistry(this);
    if (arguments.length < 2) throw errors().missingArgs('type', 'listener');
    const type = `${name}`;
    if (isListener(callback))
      registry.remove(type, registry.find(type, callback, options === true || Boolean(options?.capture)));
  }

  /** @param {Event} event */
  dispatchEvent(event) {
    checkedRegistry(this);
    if (arguments.length === 0) throw errors().missingArgs('event');
    const state = stateOfEvent(event);
    if (state === undefined) throw errors().invalidArgType('event', 'Event', event);
    if (state.isDispatching) {
      throw errors().codedError(Error, 'ERR_EVENT_RECURSION', `The event "${state.type}" is already being dispatched`);
    }
    return fireEvent(this, event, false);
  }

  /** @param {number} depth @param {object} options */
  [INSPECT](depth, options) {
    return depth < 0 ? this.constructor.name : inspectFields(this, [], depth, options);
  }
}
defineInterface(EventTarget);

/**
 * Defines a property such as `onmessage`.
 * @param {object} prototype
 * @param {string} type
 */
function defineEventHandler(prototype, type) {
  Object.defineProperty(prototype, `on${type}`, {
    configurable: true,
    enumerable: true,
    get() {
      return checkedRegistry(this).handlers?.[type]?.value ?? null;
    },
    set(value) {
      const registry = checkedRegistry(this);
      const handler = ((registry.handlers ??= {})[type] ??= {
        value,
        callback: (/** @type {Event} */ event) =>
          typeof handler.value === 'function' ? handler.value.call(this, event) : undefined,
      });
      handler.value = Object(value) === value ? value : null;
      const listener = registry.find(type, handler.callback, false);
      if (handler.value === null) registry.remove(type, listener);
      else if (!listener) registry.add(this, type, { callback: handler.callback, capture: false });
    },
  });
}

module.exports = { CustomEvent, Event, EventTarget, defineEventHandler, fireEvent, registryOf };
