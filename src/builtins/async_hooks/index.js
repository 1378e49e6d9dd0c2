// The async context is a Map from storage to store that is never changed once made. Whatever defers work carries it along.
'use strict';
const { frame } = require('../../runtime/dispatch.js');
const { notImplemented } = require('../../runtime/errors.js');
const { validateFunction, validateObject, validateString } = require('../../runtime/validate.js');
const { currentId, newId } = binding('watch');

/** @param {unknown} context @param {Function} callback @param {unknown} receiver @param {unknown[]} args */
function runIn(context, callback, receiver, args) {
  const outer = frame.context;
  frame.context = context;
  try {
    return Reflect.apply(callback, receiver, args);
  } finally {
    frame.context = outer;
  }
}

/** @type {AsyncResource | undefined} The one whose runInAsyncScope is on the stack. */
let currentResource;

const executionAsyncId = () => currentResource?.asyncId() ?? (currentId() || 1);

class AsyncResource {
  #context = frame.context;
  #id = 0;
  #triggerId;

  /** @param {string} type @param {number | { triggerAsyncId?: number }} [options] */
  constructor(type, options) {
    validateString(type, 'type');
    this.#triggerId = (typeof options === 'number' ? options : options?.triggerAsyncId) ?? executionAsyncId();
  }

  /** @param {Function} callback @param {unknown} [receiver] @param {unknown[]} args */
  runInAsyncScope(callback, receiver, ...args) {
    const outer = currentResource;
    currentResource = this;
    try {
      return runIn(this.#context, callback, receiver, args);
    } finally {
      currentResource = outer;
    }
  }

  /** @param {Function} callback @param {unknown} [receiver] */
  bind(callback, receiver) {
    validateFunction(callback, 'fn');
    const resource = this;
    /** @this {unknown} @param {unknown[]} args */
    function bound(...args) {
      return resource.runInAsyncScope(callback, receiver === undefined ? this : receiver, ...args);
    }
    return Object.defineProperty(bound, 'length', { value: callback.length });
  }

  /** @param {Function} callback @param {string} [type] @param {unknown} [receiver] */
  static bind(callback, type, receiver) {
    validateFunction(callback, 'fn');
    return new AsyncResource(type || callback.name || 'bound-anonymous-fn').bind(callback, receiver);
  }

  /** There are no hooks to tell. */
  emitDestroy() {
    return this;
  }

  asyncId() {
    return (this.#id ||= newId());
  }

  triggerAsyncId() {
    return this.#triggerId;
  }
}

class AsyncLocalStorage {
  #defaultValue;
  #name;

  /** @param {{ defaultValue?: unknown, name?: unknown }} options */
  constructor(options = {}) {
    validateObject(options, 'options');
    require('../../modules/helpers/index.js').followContext();
    this.#defaultValue = options.defaultValue;
    this.#name = options.name === undefined ? '' : `${options.name}`;
  }

  get name() {
    return this.#name;
  }

  getStore() {
    return frame.context?.has(this) ? frame.context.get(this) : this.#defaultValue;
  }

  /** @param {unknown} store @param {Function} callback @param {unknown[]} args */
  run(store, callback, ...args) {
    const outer = frame.context;
    const entered = (frame.context = new Map(outer).set(this, store));
    try {
      return Reflect.apply(callback, null, args);
    } finally {
      // What another storage has entered meanwhile stays.
      frame.context = frame.context === entered ? outer : this.#withStoreOf(outer);
    }
  }

  /** @param {Map<unknown, unknown> | undefined} earlier @returns The current context, with this storage as it was then. */
  #withStoreOf(earlier) {
    const context = new Map(frame.context);
    if (earlier?.has(this)) context.set(this, earlier.get(this));
    else context.delete(this);
    return context;
  }

  /** @param {Function} callback @param {unknown[]} args */
  exit(callback, ...args) {
    return this.run(undefined, callback, ...args);
  }

  /** @param {unknown} store */
  enterWith(store) {
    frame.context = new Map(frame.context).set(this, store);
  }

  /** @param {unknown} store Current until the result is disposed of. */
  withScope(store) {
    const previous = this.getStore();
    let open = true;
    const dispose = () => {
      if (open) this.enterWith(previous);
      open = false;
    };
    this.enterWith(store);
    return { dispose, [Symbol.dispose]: dispose };
  }

  disable() {
    frame.context?.delete(this);
  }

  /** @param {Function} callback */
  static bind(callback) {
    return AsyncResource.bind(callback);
  }

  static snapshot() {
    return AsyncResource.bind((/** @type {Function} */ callback, /** @type {unknown[]} */ ...args) => callback(...args));
  }
}

/** @param {string} name */
const missing = (name) => () => {
  throw notImplemented(`async_hooks.${name}`);
};

module.exports = {
  AsyncLocalStorage,
  AsyncResource,
  executionAsyncId,
  triggerAsyncId: () => currentResource?.triggerAsyncId() ?? missing('triggerAsyncId, outside an AsyncResource,')(),
  executionAsyncResource: missing('executionAsyncResource'),
  // Packages make hooks that they enable only for a feature of theirs, so only enabling one throws.
  createHook: () => ({
    enable: missing('createHook'),
    disable() {
      return this;
    },
  }),
};
