// EventEmitter. A list of listeners only ever grows in place, so emit() walks it without making a copy.
'use strict';
const { defineLazy, defineLazyParts } = require('../../runtime/lazy.js');
const { apply, ownKeys } = Reflect;
const { create, defineProperty, getPrototypeOf } = Object;

/** @typedef {string | symbol} Name */
/** @typedef {Function & { listener?: Function }} Listener */

const errorMonitor = Symbol('events.errorMonitor');
const kCapture = Symbol('kCapture');
let defaultMaxListeners = 10;

const validate = () => require('../../runtime/validate.js');
const faults = () => require('./faults.js');

/** @param {unknown} listener */
function checkListener(listener) {
  if (typeof listener !== 'function') validate().validateFunction(listener, 'listener');
}

/** @this {any} @param {{ captureRejections?: boolean }} [options] */
function EventEmitter(options) {
  EventEmitter.init.call(this, options);
}

/** @this {any} @param {{ captureRejections?: boolean }} [options] */
EventEmitter.init = function init(options) {
  if (this._events === undefined || this._events === getPrototypeOf(this)._events) {
    this._events = create(null);
    this._eventsCount = 0;
  }
  this._maxListeners ||= undefined;
  if (options?.captureRejections) validate().validateBoolean(options.captureRejections, 'options.captureRejections');
  this[kCapture] = options?.captureRejections || prototype[kCapture];
};

/** @param {any} emitter @returns {number} */
const limitOf = (emitter) => emitter._maxListeners ?? defaultMaxListeners;

/** @param {any} emitter @param {Name} name @param {Listener} listener @param {boolean} first */
function add(emitter, name, listener, first) {
  checkListener(listener);
  if (emitter._events === undefined) {
    emitter._events = create(null);
    emitter._eventsCount = 0;
  } else if (emitter._events.newListener !== undefined) {
    emitter.emit('newListener', name, listener.listener ?? listener);
  }
  const events = emitter._events;
  let list = events[name];
  if (list === undefined) {
    events[name] = listener;
    emitter._eventsCount++;
    return emitter;
  }
  if (typeof list === 'function') list = events[name] = first ? [listener, list] : [list, listener];
  else if (first) list = events[name] = spliced(list, 0, 0, listener);
  else list.push(listener);
  const limit = limitOf(emitter);
  if (list.length > limit && limit > 0 && !list.warned) {
    list.warned = true;
    faults().warnOfLeak(false, emitter, name, list.length, limit);
  }
  return emitter;
}

/** @param {any} list @param {number} at @param {number} removed @param {Listener[]} added */
function spliced(list, at, removed, ...added) {
  const copy = list.toSpliced(at, removed, ...added);
  if (list.warned) copy.warned = true;
  return copy;
}

/** @param {any} emitter @param {Name} name @param {Listener} listener */
function forOneCall(emitter, name, listener) {
  checkListener(listener);
  let fired = false;
  /** @param {unknown[]} args */
  function onceWrapper(...args) {
    if (fired) return undefined;
    fired = true;
    emitter.removeListener(name, onceWrapper);
    return apply(listener, emitter, args);
  }
  onceWrapper.listener = listener;
  return onceWrapper;
}

/** @param {any} emitter @param {Name} name */
function forget(emitter, name) {
  if (--emitter._eventsCount === 0) emitter._events = create(null);
  else delete emitter._events[name];
}

/** @param {any} emitter @param {Name} name @returns {Listener[]} A copy. */
function listenersOf(emitter, name) {
  const list = emitter._events?.[name];
  if (list === undefined) return [];
  return typeof list === 'function' ? [list] : list.slice();
}

/** @type {Record<Name, any> & ThisType<any>} */
const methods = {
  _events: undefined,
  _eventsCount: 0,
  _maxListeners: undefined,

  /** @param {number} n */
  setMaxListeners(n) {
    if (typeof n !== 'number' || !(n >= 0)) validate().validateNumber(n, 'setMaxListeners', 0);
    this._maxListeners = n;
    return this;
  },
  getMaxListeners() {
    return limitOf(this);
  },

  /** @param {Name} name @param {unknown[]} args */
  emit(name, ...args) {
    const events = this._events;
    if (name === 'error') {
      if (events?.[errorMonitor] !== undefined) this.emit(errorMonitor, ...args);
      if (events?.error === undefined) throw faults().unhandled(args[0]);
    }
    if (events === undefined) return false;
    const list = events[name];
    if (list === undefined) return false;
    if (typeof list === 'function') {
      const result = list.apply(this, args);
      if (result !== undefined && this[kCapture]) faults().captureRejection(this, result, name, args);
      return true;
    }
    for (let i = 0, count = list.length; i < count; i++) {
      const result = list[i].apply(this, args);
      if (result !== undefined && this[kCapture]) faults().captureRejection(this, result, name, args);
    }
    return true;
  },

  /** @param {Name} name @param {Listener} listener */
  addListener(name, listener) {
    return add(this, name, listener, false);
  },
  /** @param {Name} name @param {Listener} listener */
  prependListener(name, listener) {
    return add(this, name, listener, true);
  },
  /** @param {Name} name @param {Listener} listener */
  once(name, listener) {
    this.on(name, forOneCall(this, name, listener));
    return this;
  },
  /** @param {Name} name @param {Listener} listener */
  prependOnceListener(name, listener) {
    this.prependListener(name, forOneCall(this, name, listener));
    return this;
  },

  /** @param {Name} name @param {Listener} listener */
  removeListener(name, listener) {
    checkListener(listener);
    const events = this._events;
    const list = events?.[name];
    if (list === undefined) return this;
    if (typeof list === 'function') {
      if (list !== listener && list.listener !== listener) return this;
      forget(this, name);
    } else {
      let at = list.length - 1;
      while (at >= 0 && list[at] !== listener && list[at].listener !== listener) at--;
      if (at < 0) return this;
      events[name] = list.length === 2 ? list[1 - at] : spliced(list, at, 1);
    }
    if (events.removeListener !== undefined) this.emit('removeListener', name, listener.listener ?? listener);
    return this;
  },

  /** @param {Name} name */
  removeAllListeners(name) {
    const events = this._events;
    if (events === undefined) return this;
    const isWatched = events.removeListener !== undefined;
    if (arguments.length === 0) {
      if (isWatched) {
        for (const key of ownKeys(events)) if (key !== 'removeListener') this.removeAllListeners(key);
        this.removeAllListeners('removeListener');
      }
      this._events = create(null);
      this._eventsCount = 0;
    } else if (isWatched) {
      for (const listener of listenersOf(this, name).reverse()) this.removeListener(name, listener);
    } else if (events[name] !== undefined) {
      forget(this, name);
    }
    return this;
  },

  /** @param {Name} name */
  listeners(name) {
    return listenersOf(this, name).map((listener) => listener.listener ?? listener);
  },
  /** @param {Name} name */
  rawListeners(name) {
    return listenersOf(this, name);
  },
  /** @param {Name} name @param {Function} [listener] */
  listenerCount(name, listener) {
    if (listener != null) return listenersOf(this, name).filter((l) => l === listener || l.listener === listener).length;
    const list = this._events?.[name];
    if (list === undefined) return 0;
    return typeof list === 'function' ? 1 : list.length;
  },
  eventNames() {
    return this._eventsCount > 0 ? ownKeys(this._events) : [];
  },
};

/** @type {any} */
const prototype = Object.assign(EventEmitter.prototype, methods, { on: methods.addListener, off: methods.removeListener });
defineProperty(prototype, kCapture, { value: false, writable: true });

module.exports = Object.defineProperties(EventEmitter, {
  captureRejections: {
    enumerable: true,
    get: () => prototype[kCapture],
    set(value) {
      validate().validateBoolean(value, 'EventEmitter.captureRejections');
      prototype[kCapture] = value;
    },
  },
  defaultMaxListeners: {
    enumerable: true,
    get: () => defaultMaxListeners,
    set(value) {
      validate().validateNumber(value, 'defaultMaxListeners', 0);
      defaultMaxListeners = value;
    },
  },
  kCapture: { value: kCapture },
});
Object.assign(EventEmitter, {
  EventEmitter,
  usingDomains: false,
  captureRejectionSymbol: Symbol.for('nodejs.rejection'),
  errorMonitor,
});
defineLazyParts(EventEmitter, 'builtins/events', {
  helpers: 'addAbortListener once on getEventListeners getMaxListeners setMaxListeners listenerCount',
});
defineLazy(EventEmitter, 'EventEmitterAsyncResource', () => require('./async-resource.js'));
