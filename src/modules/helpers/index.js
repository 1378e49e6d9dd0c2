// What rewritten code calls (see syntax/emit.h). It is loaded with the first source that needs it, and loads the rest on use.
'use strict';
const { adoptError } = require('../../runtime/stacks.js');
const { replaceMethod, showOriginals } = require('./disguise.js');
const state = binding('frame');
const { apply } = Reflect;

/**
 * @param {any} handler Of a rejection.
 * @returns {any} The same, except that it sees the engine's errors with their stacks.
 */
function catching(handler) {
  if (typeof handler !== 'function') return handler;
  /** @this {unknown} @param {unknown[]} args */
  return function (...args) {
    adoptError(args[0]);
    return apply(handler, this, args);
  };
}

/** Its handler is the first, and so runs before the program's. @param {Function} allSettled @param {unknown} self @param {unknown[]} args */
function settleAndAdopt(allSettled, self, args) {
  const settled = apply(allSettled, self, args);
  /** @param {{ reason?: unknown }[]} outcomes */
  const adoptAll = (outcomes) => outcomes.forEach(({ reason }) => adoptError(reason));
  // Only a bad argument rejects it, and a handler would hide that.
  if (self === Promise && Array.isArray(args[0])) settled.then(adoptAll, () => {});
  return settled;
}

const helpers = {
  /** @type {any[]} By number: what serves import(), import.meta and eval for one source. */
  origins: [],
  caught: (/** @type {unknown} */ thrown) => void adoptError(thrown),
  catching,
  carry: (/** @type {unknown} */ value) => loadFrames().carry(value),
  executor: (/** @type {Function} */ run) => (state.context === undefined ? run : require('./promises.js').carrying(run)),
  /** The object of a `with`, which as a sandbox may claim to have every name. @param {any} scope */
  withoutOurs: (scope) =>
    Object(scope) === scope && '__gyre' in scope
      ? new Proxy(scope, { has: (target, key) => !String(key).startsWith('__gyre') && key in target })
      : scope,
  frame: () => loadFrames().frame(),
  generatorFrame: () => loadFrames().generatorFrame(),
  resources: () => new (require('./resources.js').Resources)(),
  /** A variable in eval'd text, which holds a getter if it is an import. @param {any} value */
  live: (value) => (require('../esm/records.js').isImport(value) ? value() : value),
  /** An import that is assigned to. @param {() => unknown} read */
  constant: (read) => ({
    get value() {
      return read();
    },
    set value(_) {
      throw new TypeError('Assignment to constant variable.');
    },
  }),
};

/** @type {WeakRef<Realm>[]} Those that are alive and do not follow the async context yet. */
let waiting = [];
let followsContext = false;

const waitingRealms = () => waiting.flatMap((realm) => realm.deref() ?? []);

/**
 * @typedef {object} Realm
 * @property {typeof helpers} helpers
 * @property {Function} function Any of its functions; likewise for the rest.
 * @property {PromiseConstructor} Promise
 * @property {() => Function} asyncGenerator
 */

// A lexical binding is no property of the global object. The intrinsics come from syntax, which a sandbox cannot hide.
const DECLARATION = 'const __gyre = {}';
const REALM_SOURCE =
  '({ helpers: __gyre, function() {}, Promise: (async () => {})().constructor, asyncGenerator: () => async function* () {} })';

/**
 * Prepares a realm to run rewritten code. Keep the result for as long as the realm is in use.
 * @param {(source: string) => Realm} evaluate Runs a script there, as it is.
 */
function installHelpers(evaluate) {
  try {
    evaluate(DECLARATION);
  } catch {
    // An earlier attempt declared it, and then ran out of stack.
  }
  const realm = evaluate(REALM_SOURCE);
  Object.assign(realm.helpers, helpers);
  showOriginals(Object.getPrototypeOf(realm.function));
  replaceMethod(realm.Promise.prototype, 'catch', (original, self, args) => apply(original, self, [catching(args[0])]));
  replaceMethod(realm.Promise, 'allSettled', settleAndAdopt);
  if (followsContext) require('./promises.js').followContext(realm);
  else waiting = [...waiting.filter((other) => other.deref()), new WeakRef(realm)];
  return realm;
}

const mainRealm = installHelpers(binding('source').evaluate);

/** @returns {typeof import('./frames.js')} */
function loadFrames() {
  const frames = require('./frames.js');
  const loaded = { carry: frames.carry, frame: frames.frame, generatorFrame: frames.generatorFrame };
  for (const each of [helpers, mainRealm.helpers, ...waitingRealms().map((realm) => realm.helpers)])
    Object.assign(each, loaded);
  return frames;
}

/** Makes `then` and async generators keep the async context. That slows them, so it waits for the first store. */
function followContext() {
  followsContext = true;
  for (const realm of waitingRealms()) require('./promises.js').followContext(realm);
  waiting = [];
}

module.exports = { catching, followContext, installHelpers, origins: helpers.origins };
