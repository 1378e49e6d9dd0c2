// The shapes that crypto's classes have always had.
'use strict';
const { defineProperty, setPrototypeOf } = Object;

/** @type {Set<string>} */
const warnings = new Set();

/** @param {string} code @param {string} message */
function warnOnce(code, message) {
  if (!warnings.has(code)) require('process').emitWarning(message, 'DeprecationWarning', code);
  warnings.add(code);
}

/**
 * @template {new (...args: any[]) => any} C
 * @param {C} Class
 * @param {string} [deprecation] The code of the warning that using it directly brings.
 * @returns {C} The same class, as a function that also works without `new`.
 */
function callable(Class, deprecation) {
  /** @param {unknown[]} args */
  function construct(...args) {
    if (deprecation) warnOnce(deprecation, `crypto.${Class.name} constructor is deprecated.`);
    return Reflect.construct(Class, args, new.target ?? Class);
  }
  construct.prototype = Class.prototype;
  defineProperty(Class.prototype, 'constructor', { value: construct });
  return setPrototypeOf(defineProperty(construct, 'name', { value: Class.name }), Class);
}

/** @param {any} Stream @returns {object} A prototype whose instances become streams when their state is first read. */
function dormantPrototype(Stream) {
  const prototype = Object.create(Stream.prototype);
  const names = Stream.prototype.read ? ['_readableState', '_writableState'] : ['_writableState'];
  /** @param {object} target @param {string} name @param {unknown} value */
  const own = (target, name, value) =>
    defineProperty(target, name, { value, writable: true, enumerable: true, configurable: true });
  for (const name of names) {
    defineProperty(prototype, name, {
      configurable: true,
      get() {
        if (!Object.hasOwn(this, '_options')) return undefined;
        for (const state of names) own(this, state, undefined);
        Stream.call(this, { ...this._options, decodeStrings: false });
        return this[name];
      },
      set(value) {
        own(this, name, value);
      },
    });
  }
  return prototype;
}

/**
 * Makes a class inherit from a stream class, which is not loaded until something is looked for in it. Instances keep their
 * stream options in the field `_options`.
 * @param {Function} Class
 * @param {'Transform' | 'Writable'} name
 */
function inheritStreamLazily(Class, name) {
  /** @type {object | undefined} */
  let parent;
  function load() {
    parent ??= dormantPrototype(require('stream')[name]);
    Reflect.setPrototypeOf(Class.prototype, parent);
    return parent;
  }
  /** @type {ProxyHandler<object>} */
  const traps = {
    get: (_, key, receiver) => Reflect.get(load(), key, receiver),
    set: (_, key, value, receiver) => Reflect.set(load(), key, value, receiver),
    has: (_, key) => key in load(),
    getPrototypeOf: load,
  };
  setPrototypeOf(Class.prototype, new Proxy({}, traps));
}

module.exports = { callable, inheritStreamLazily, warnOnce };
