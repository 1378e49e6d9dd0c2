// Module namespace objects. Their properties are live, yet are described as plain data, which only a proxy can do.
'use strict';

/** @type {WeakSet<object>} */
const namespaces = new WeakSet();

/** Symbols are left to the target, which also holds a placeholder for each name, as the invariants of a proxy demand. */
class Traps {
  /** @param {Map<string, () => unknown>} exports @param {string[]} names */
  constructor(exports, names) {
    this.exports = exports;
    this.names = names;
  }

  /** @param {any} target @param {any} key */
  get(target, key) {
    const read = this.exports.get(key);
    return read === undefined ? target[key] : read();
  }

  set() {
    return false;
  }

  ownKeys() {
    return [...this.names, Symbol.toStringTag];
  }

  /** @param {object} target @param {any} key */
  getOwnPropertyDescriptor(target, key) {
    const descriptor = Reflect.getOwnPropertyDescriptor(target, key);
    return descriptor && { ...descriptor, value: this.get(target, key) };
  }

  /** @param {object} target @param {string | symbol} key @param {PropertyDescriptor} wanted */
  defineProperty(target, key, wanted) {
    const present = this.getOwnPropertyDescriptor(target, key);
    /** @type {(field: [string, unknown]) => boolean} */
    const isUnchanged = ([field, value]) => Object.hasOwn(Object(present), field) && Object.is(Object(present)[field], value);
    return present !== undefined && Object.entries(wanted).every(isUnchanged);
  }
}
Object.setPrototypeOf(Traps.prototype, null);

/** @param {Map<string, () => unknown>} exports @returns {object} */
function createNamespace(exports) {
  const names = [...exports.keys()].sort();
  const target = Object.create(null, { [Symbol.toStringTag]: { value: 'Module' } });
  for (const name of names) target[name] = undefined;
  const namespace = new Proxy(Object.seal(target), new Traps(exports, names));
  namespaces.add(namespace);
  return namespace;
}

/** @param {any} value */
const isNamespace = (value) => namespaces.has(value);

module.exports = { createNamespace, isNamespace };
