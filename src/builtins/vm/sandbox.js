// Backs a realm's globals with a sandbox object. The engine intercepts variables by name alone, so scripts get a proxy as
// `globalThis` and `this`: it also forwards symbols, descriptors and keys.
'use strict';
const native = binding('realms');
const { defineProperty, deleteProperty, getOwnPropertyDescriptor, ownKeys } = Reflect;
const { hasOwn } = Object;

class Sandbox {
  /** @type {Set<string | symbol>} What `var` and `function` have declared. */
  #declared = new Set();
  /** @type {object | null} What a script has given its global object. */
  #prototype = null;

  /** @param {any} global @param {any} object */
  constructor(global, object) {
    this.global = global;
    this.object = object;
    // The engine runs a script in the realm of its `this`.
    global.globalThis = this.facade = new global.Proxy({}, this.#traps());
    this.#intercept();
  }

  #intercept() {
    native.intercept(this.global, this.object, this.facade, this.#assign.bind(this), this.#remove.bind(this));
  }

  /** @template T @param {(global: any) => T} use Sees the realm's own global object. */
  #beneath(use) {
    native.intercept(this.global);
    try {
      return use(this.global);
    } finally {
      this.#intercept();
    }
  }

  /** @param {unknown} value */
  #shown(value) {
    return value === this.object ? this.facade : value;
  }

  /** The engine knows whether the code is strict, so a refusal is left to it: it finds a property that is read-only. @param {string} name @param {unknown} value */
  #assign(name, value) {
    if (Reflect.set(this.object, name, value)) return true;
    return !this.#beneath((global) =>
      defineProperty(global, name, { writable: false, configurable: !this.#declared.has(name) }),
    );
  }

  /** Likewise, with a property that cannot be deleted. The engine goes on to delete a built-in of that name. @param {string} name */
  #remove(name) {
    if (!this.#declared.has(name) && !deleteProperty(this.object, name)) this.declare([name]);
    return false;
  }

  /** The engine would keep these in a table that nothing intercepts, unless the global object has them already. @param {string[]} names */
  declare(names) {
    const fresh = names.filter((name) => !this.#declared.has(name));
    if (fresh.length === 0) return;
    this.#beneath((global) => {
      for (const name of fresh) {
        defineProperty(global, name, { writable: true, enumerable: true, configurable: false });
        this.#declared.add(name);
      }
    });
  }

  /** A proxy may only report as fixed what its target has fixed. @param {object} target @param {string | symbol} key */
  #describe(target, key) {
    const descriptor = getOwnPropertyDescriptor(this.object, key);
    if (descriptor === undefined) {
      const builtIn = this.#beneath((global) => getOwnPropertyDescriptor(global, key));
      return builtIn && { ...builtIn, configurable: true };
    }
    if ('value' in descriptor) descriptor.value = this.#shown(descriptor.value);
    if (!descriptor.configurable) defineProperty(target, key, descriptor);
    return descriptor;
  }

  /** @returns {ProxyHandler<object>} */
  #traps() {
    const { global, object } = this;
    return {
      get: (_, key) => (key in object ? this.#shown(object[key]) : global[key]),
      has: (_, key) => key in object || key in global,
      set: (_, key, value) => Reflect.set(object, key, value),
      deleteProperty: (_, key) => !this.#declared.has(key) && deleteProperty(object, key) && deleteProperty(global, key),
      getOwnPropertyDescriptor: (target, key) => this.#describe(target, key),
      defineProperty: (target, key, descriptor) =>
        defineProperty(object, key, descriptor) && Boolean(this.#describe(target, key)),
      ownKeys: () => [...ownKeys(object), ...ownKeys(global).filter((key) => !hasOwn(object, key))],
      getPrototypeOf: () => this.#prototype ?? Reflect.getPrototypeOf(global),
      setPrototypeOf: (_, prototype) => Reflect.setPrototypeOf(object, (this.#prototype = prototype)),
      preventExtensions: () => false,
    };
  }
}

/** @type {{ global: any, evaluate: (code: string) => void } | undefined} A realm with no globals, in which nothing runs. */
let scratch;

/** @param {string} code @returns {string[]} The variables and functions that the engine hoists out of it. */
function hoistedNames(code) {
  if (!/\b(?:var|function)\b/.test(code)) return [];
  if (scratch === undefined) {
    const global = native.create(false, () => {});
    scratch = { global, evaluate: global.eval };
    for (const key of ownKeys(global)) deleteProperty(global, key);
  }
  try {
    scratch.evaluate(`throw 0;${code.replace(/^#!/, '//')}`);
  } catch {
    // Declaring is all that was wanted.
  }
  return Object.keys(scratch.global).filter((name) => deleteProperty(scratch?.global, name));
}

module.exports = { Sandbox, hoistedNames };
