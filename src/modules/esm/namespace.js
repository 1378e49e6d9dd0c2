// Module namespace objects. Their properties are live, yet are described as plain data, which only a proxy can do.
'use strict';

/** @type {WeakSet<object>} */
const namespaces = new WeakSet();

// After this many reads, and each time that they have doubled, a namespace asks whether its values are final.
const READS_BEFORE_ASKING = 32;

/** Symbols are left to the target, which also has a property for each name, as the invariants of a proxy demand. */
class Traps {
  reads = 0;
  nextAsking = READS_BEFORE_ASKING;

  /** @param {Map<string, () => unknown>} exports @param {string[]} names @param {() => boolean | undefined} isFinal */
  constructor(exports, names, isFinal) {
    this.exports = exports;
    this.names = names;
    this.isFinal = isFinal;
  }

  /** @param {any} target @param {any} key */
  valueOf(target, key) {
    const read = this.exports.get(key);
    return read === undefined ? target[key] : read();
  }

  /** @param {any} target @param {any} key */
  get(target, key) {
    if (++this.reads === this.nextAsking) this.settle(target);
    return this.valueOf(target, key);
  }

  /** Without a `get` trap, the optimizer reads through a proxy almost for nothing. @param {any} target */
  settle(target) {
    const isFinal = this.isFinal();
    if (isFinal === undefined) this.nextAsking *= 2;
    if (!isFinal) return;
    for (const [name, read] of this.exports) target[name] = read();
    /** @type {any} */ (this).get = undefined;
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
    return descriptor && { ...descriptor, value: this.valueOf(target, key) };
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

/**
 * @param {Map<string, () => unknown>} exports
 * @param {() => boolean | undefined} isFinal Whether no export can change any more; undefined if it is too early to say.
 * @returns {object}
 */
function createNamespace(exports, isFinal) {
  const names = [...exports.keys()].sort();
  const target = Object.create(null, { [Symbol.toStringTag]: { value: 'Module' } });
  for (const name of names) target[name] = undefined;
  const namespace = new Proxy(Object.seal(target), new Traps(exports, names, isFinal));
  namespaces.add(namespace);
  return namespace;
}

/** @param {any} value */
const isNamespace = (value) => namespaces.has(value);

module.exports = { createNamespace, isNamespace };
