// The functions of `events` that work on emitters and event targets alike.
'use strict';
const EventEmitter = require('events');
const { queueMicrotask } = require('../../runtime/dispatch.js');
const { AbortError, invalidArgType } = require('../../runtime/errors.js');
const validate = require('../../runtime/validate.js');

/** An option of addEventListener: the listener runs even after stopImmediatePropagation(). */
const kUnstoppable = Symbol.for('gyre.unstoppable');
/** An option of on(): yield each event's first argument, and not the list of them. */
const kFirstArgument = Symbol('kFirstArgument');

/** @param {unknown} value @returns {any} The listeners of an EventTarget. */
const registryOf = (value) => require.loaded('builtins/web/event-target')?.registryOf(value);

/** @param {unknown} value */
const notAnEmitter = (value, name = 'emitter') => invalidArgType(name, 'EventEmitter|EventTarget', value);

/** @param {any} source @param {unknown} name @param {Function} listener @returns {() => void} What stops listening. */
function listen(source, name, listener, once = false) {
  if (typeof source?.on === 'function') {
    source[once ? 'once' : 'on'](name, listener);
    return () => source.removeListener(name, listener);
  }
  if (typeof source?.addEventListener !== 'function') throw invalidArgType('emitter', 'EventEmitter', source);
  source.addEventListener(name, listener, { once });
  return () => source.removeEventListener(name, listener);
}

/** @param {any} signal @param {() => void} listener */
function addAbortListener(signal, listener) {
  validate.validateAbortSignal(signal ?? null, 'signal');
  validate.validateFunction(listener, 'listener');
  if (signal.aborted) queueMicrotask(() => listener());
  else signal.addEventListener('abort', listener, { __proto__: null, once: true, [kUnstoppable]: true });
  return { __proto__: null, [Symbol.dispose]: () => signal.removeEventListener('abort', listener) };
}

/** @param {any} signal */
const abortError = (signal) => new AbortError(undefined, { cause: signal.reason });

/** @param {any} options @returns {any} Its signal, which has yet to abort. */
function liveSignal(options) {
  validate.validateObject(options, 'options');
  const { signal } = options;
  validate.validateAbortSignal(signal, 'options.signal');
  if (signal?.aborted) throw abortError(signal);
  return signal;
}

/** @param {any} source @param {unknown} name @param {any} signal @param {(error: unknown) => void} fail */
function listenForFailure(source, name, signal, fail) {
  const stops = [];
  if (name !== 'error' && typeof source.on === 'function') stops.push(listen(source, 'error', fail));
  if (signal) stops.push(addAbortListener(signal, () => fail(abortError(signal)))[Symbol.dispose]);
  return stops;
}

/** @param {any} emitter @param {unknown} name */
async function once(emitter, name, options = {}) {
  const signal = liveSignal(options);
  return new Promise((resolve, reject) => {
    /** @param {(value: any) => void} settle @param {unknown} value */
    function finish(settle, value) {
      for (const stop of stops) stop();
      settle(value);
    }
    const stops = [
      listen(emitter, name, (/** @type {unknown[]} */ ...args) => finish(resolve, args), true),
      ...listenForFailure(emitter, name, signal, (error) => finish(reject, error)),
    ];
  });
}

const AsyncIteratorPrototype = Object.getPrototypeOf(Object.getPrototypeOf(async function* () {}).prototype);

/** @param {any} emitter @param {unknown} event @param {any} options */
function on(emitter, event, options = {}) {
  const signal = liveSignal(options);
  const high = options.highWaterMark ?? options.highWatermark ?? Number.MAX_SAFE_INTEGER;
  const low = options.lowWaterMark ?? options.lowWatermark ?? 1;
  validate.validateInteger(high, 'options.highWaterMark', 1);
  validate.validateInteger(low, 'options.lowWaterMark', 1);

  /** @type {unknown[]} */
  const values = [];
  /** @type {PromiseWithResolvers<IteratorResult<unknown>>[]} */
  const readers = [];
  /** @type {{ error: unknown } | undefined} */
  let failure;
  let paused = false;
  let finished = false;

  /** @param {unknown[]} args */
  function receive(...args) {
    const value = options[kFirstArgument] ? args[0] : args;
    const reader = readers.shift();
    if (reader) return reader.resolve({ value, done: false });
    if (values.push(value) <= high || paused) return undefined;
    paused = true;
    return void emitter.pause();
  }

  function finish() {
    for (const stop of stops.splice(0)) stop();
    finished = true;
    paused = false;
    const end = { value: undefined, done: /** @type {const} */ (true) };
    for (const reader of readers.splice(0)) reader.resolve(end);
    return Promise.resolve(end);
  }

  /** @param {unknown} error */
  function fail(error) {
    const reader = readers.shift();
    if (reader) reader.reject(error);
    else failure = { error };
    finish();
  }

  const stops = [listen(emitter, event, receive), ...listenForFailure(emitter, event, signal, fail)];
  for (const name of options.close ?? []) stops.push(listen(emitter, name, finish));

  return {
    __proto__: AsyncIteratorPrototype,
    next() {
      if (values.length > 0) {
        const value = values.shift();
        if (paused && values.length < low) {
          paused = false;
          emitter.resume();
        }
        return Promise.resolve({ value, done: false });
      }
      if (failure) {
        const { error } = failure;
        failure = undefined;
        return Promise.reject(error);
      }
      if (finished) return finish();
      const reader = Promise.withResolvers();
      readers.push(reader);
      return reader.promise;
    },
    return: finish,
    /** @param {unknown} error */
    throw(error) {
      if (!(error instanceof Error)) throw invalidArgType('EventEmitter.AsyncIterator', 'Error', error);
      fail(error);
    },
    [Symbol.for('nodejs.watermarkData')]: {
      low,
      high,
      get size() {
        return values.length;
      },
      get isPaused() {
        return paused;
      },
    },
  };
}

/** @param {any} emitter @param {string | symbol} name @returns {Function[]} */
function getEventListeners(emitter, name) {
  if (typeof emitter?.listeners === 'function') return emitter.listeners(name);
  const registry = registryOf(emitter);
  if (!registry) throw notAnEmitter(emitter);
  return registry.callbacks(name);
}

/** @param {any} emitter @param {string | symbol} name */
function listenerCount(emitter, name) {
  return typeof emitter?.listenerCount === 'function' ? emitter.listenerCount(name) : getEventListeners(emitter, name).length;
}

/** @param {any} emitter */
function getMaxListeners(emitter) {
  const registry = registryOf(emitter);
  if (registry) return registry.limit;
  if (typeof emitter?.getMaxListeners !== 'function') throw notAnEmitter(emitter);
  return emitter.getMaxListeners();
}

/** @param {number} n @param {any[]} targets */
function setMaxListeners(n = EventEmitter.defaultMaxListeners, ...targets) {
  validate.validateNumber(n, 'setMaxListeners', 0);
  if (targets.length === 0) EventEmitter.defaultMaxListeners = n;
  for (const target of targets) {
    const registry = registryOf(target);
    if (registry) Object.assign(registry, { limit: n, warned: false });
    else if (typeof target?.setMaxListeners === 'function') target.setMaxListeners(n);
    else throw notAnEmitter(target, 'eventTargets');
  }
}

module.exports = {
  abortError,
  addAbortListener,
  getEventListeners,
  getMaxListeners,
  kFirstArgument,
  listenerCount,
  on,
  once,
  setMaxListeners,
};
