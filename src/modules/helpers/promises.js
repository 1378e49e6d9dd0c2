// Carries the async context into promise handlers, and into the `then` of thenables.
'use strict';
const { adoptError } = require('../../runtime/stacks.js');
const { disguise, replaceMethod } = require('./disguise.js');
const { drive, driveToEnd } = require('./frames.js');
const state = binding('frame');
const { apply, getPrototypeOf } = Reflect;

const PromisePrototype = getPrototypeOf((async () => {})());
/** @type {WeakSet<Function>} The `then` of each realm. */
const ownThens = new WeakSet();

/**
 * The engine calls a thenable's `then` from a job of its own, which has no context.
 * @param {any} value What a promise is about to be resolved with.
 * @returns {unknown} `value`, or a thenable that asks it from the current context.
 */
function carry(value) {
  if (typeof value === 'object' ? value === null : typeof value !== 'function') return value;
  /** @type {unknown} */
  let then;
  try {
    if (getPrototypeOf(value) === PromisePrototype) return value;
    then = value.then;
  } catch {
    // The engine looks again, and rejects.
    return value;
  }
  if (typeof then !== 'function' || ownThens.has(then)) return value;
  const { context } = state;
  return {
    then(/** @type {unknown[]} */ ...resolvers) {
      const outer = state.context;
      state.context = context;
      try {
        apply(then, value, resolvers);
      } finally {
        state.context = outer;
      }
    },
  };
}

/**
 * Even a handler that has no context is wrapped: it may enter one, which must end with it.
 * @param {any} handler
 * @param {unknown} context
 * @param {boolean} catches
 */
function inContext(handler, context, catches) {
  if (typeof handler !== 'function') return handler;
  return (/** @type {unknown} */ value) => {
    state.context = context;
    try {
      const result = handler(catches ? adoptError(value) : value);
      return state.context === undefined ? result : carry(result);
    } finally {
      state.context = undefined;
    }
  };
}

/** @type {(resolve: Function) => (value: unknown) => void} */
const resolvingInContext = (resolve) => (value) => resolve(state.context === undefined ? value : carry(value));

/** @param {Function} executor Of what is called Promise, though that may be a library's. */
const carrying = (executor) =>
  /** @this {unknown} @param {any[]} args */
  function (...args) {
    if (typeof args[0] === 'function') args[0] = resolvingInContext(args[0]);
    return apply(executor, this, args);
  };

/** @param {import('./index.js').Realm} realm */
function followContext({ Promise, asyncGenerator }) {
  const { prototype } = Promise;
  const original = prototype.then;
  const { then } = {
    /** @param {unknown} onFulfilled @param {unknown} onRejected */
    then(onFulfilled, onRejected) {
      const { context } = state;
      return original.call(this, inContext(onFulfilled, context, false), inContext(onRejected, context, true));
    },
  };
  ownThens.add(then);
  disguise(prototype, 'then', then);
  replaceMethod(Promise, 'resolve', (resolve, self, [value]) => {
    const isOwn = state.context === undefined || value instanceof Promise;
    return resolve.call(self, isOwn ? value : carry(value));
  });

  replaceMethod(Promise, 'withResolvers', (withResolvers, self) => {
    const resolvers = withResolvers.call(self);
    resolvers.resolve = resolvingInContext(resolvers.resolve);
    return resolvers;
  });

  const generatorPrototype = /** @type {object} */ (getPrototypeOf(asyncGenerator().prototype));
  replaceMethod(generatorPrototype, 'next', drive);
  replaceMethod(generatorPrototype, 'throw', drive);
  replaceMethod(generatorPrototype, 'return', driveToEnd);
}

module.exports = { carry, carrying, followContext };
