// Deep equality, as `assert` and util.isDeepStrictEqual define it.
'use strict';
const { canSee, classOf, namedKeys } = require('./introspection.js');
const types = require('./types.js');
const { getOwnPropertySymbols, getPrototypeOf, hasOwn, is, keys } = Object;
const { propertyIsEnumerable, toString } = Object.prototype;
/** @type {any} */
const nameOfView = Object.getOwnPropertyDescriptor(getPrototypeOf(Uint8Array.prototype), Symbol.toStringTag)?.get;

/**
 * 'values' is 'strict' without comparing prototypes. In 'partial', the second value need only be contained in the first.
 * @typedef {'loose' | 'strict' | 'values' | 'partial'} Mode
 */

/** @param {unknown} value */
const isObject = (value) => typeof value === 'object' && value !== null;
/** @param {unknown} value */
const isError = (value) => types.isNativeError(value) || value instanceof Error;
/** @param {any} value */
const isUrl = (value) => toString.call(value) === '[object URL]' && typeof value.href === 'string';
/** @param {any} value */
const bytesOf = (value) =>
  ArrayBuffer.isView(value) ? new Uint8Array(value.buffer, value.byteOffset, value.byteLength) : new Uint8Array(value);

/** @param {object} value */
function unbox(value) {
  const type = [Number, String, Boolean, BigInt, Symbol].find(({ name }) => types[`is${name}Object`](value));
  return /** @type {Function} */ (type).prototype.valueOf.call(value);
}

/**
 * Objects that hold more than their properties, and how to compare that. Both values must pass the same test.
 * @type {[test: (value: any) => boolean, same: (a: any, b: any, comparison: Comparison) => boolean][]}
 */
const KINDS = [
  [types.isDate, (a, b) => is(Date.prototype.getTime.call(a), Date.prototype.getTime.call(b))],
  [types.isRegExp, (a, b) => a.source === b.source && a.flags === b.flags && a.lastIndex === b.lastIndex],
  [ArrayBuffer.isView, (a, b, comparison) => comparison.sameBytes(a, b)],
  [types.isAnyArrayBuffer, (a, b, comparison) => comparison.sameBytes(a, b)],
  [types.isSet, (a, b, comparison) => comparison.sameMembers(a, b, false)],
  [types.isMap, (a, b, comparison) => comparison.sameMembers(a, b, true)],
  [types.isBoxedPrimitive, (a, b) => is(unbox(a), unbox(b))],
  [(value) => types.isWeakMap(value) || types.isWeakSet(value) || types.isPromise(value), () => false],
  // From here on, the engine may take them for ordinary objects.
  [isError, (a, b, comparison) => comparison.sameErrors(a, b)],
  [isUrl, (a, b) => a.href === b.href],
  [types.isKeyObject, (a, b) => a.equals(b)],
  [types.isCryptoKey, (a, b, comparison) => comparison.equal(partsOfKey(a), partsOfKey(b))],
];

const ORDINARY_KINDS = KINDS.slice(KINDS.findIndex(([test]) => test === isError));
const ORDINARY_CLASS = canSee && classOf({});

/** @param {any} key */
const partsOfKey = (key) => [key.extractable, key.algorithm, key.usages, require('crypto').KeyObject.from(key)];

class Comparison {
  /** @type {object[]} The objects that are being compared further up, which is how cycles end. */
  #open = [];
  #mode;

  /** @param {Mode} mode */
  constructor(mode) {
    this.#mode = mode;
  }

  /** @param {any} a @param {any} b @returns {boolean} */
  equal(a, b) {
    if (is(a, b)) return true;
    // eslint-disable-next-line eqeqeq
    if (!isObject(a) || !isObject(b)) return this.#mode === 'loose' && !isObject(a) && !isObject(b) && a == b;
    if (this.#mode === 'strict' && getPrototypeOf(a) !== getPrototypeOf(b)) return false;
    const open = this.#open;
    const isOpen = open.includes(a);
    if (isOpen !== open.includes(b)) return false;
    if (isOpen) return true;
    open.push(a, b);
    const result = this.#sameObjects(a, b);
    open.pop();
    open.pop();
    return result;
  }

  /** @param {any} a @param {any} b */
  #sameObjects(a, b) {
    const tag = toString.call(a);
    if (tag !== toString.call(b) || Array.isArray(a) !== Array.isArray(b)) return false;
    if (Array.isArray(a)) return this.#sameElements(a, b) && this.#sameProperties(a, b, true);
    if (tag !== '[object Object]' || getPrototypeOf(a) !== Object.prototype || getPrototypeOf(b) !== Object.prototype) {
      const kinds = classOf(a) === ORDINARY_CLASS && classOf(b) === ORDINARY_CLASS ? ORDINARY_KINDS : KINDS;
      const kind = kinds.find(([test]) => test(a) || test(b));
      if (kind && !(kind[0](a) && kind[0](b) && kind[1](a, b, this))) return false;
    }
    return this.#sameProperties(a, b, types.isTypedArray(a));
  }

  /** @param {object} value @param {boolean} isList @returns {(string | symbol)[]} */
  #keysOf(value, isList) {
    if (isList && this.#mode !== 'loose') return namedKeys(value, true);
    if (isList) return namedKeys(value, true).filter((key) => typeof key === 'string');
    const symbols = this.#mode === 'loose' ? [] : getOwnPropertySymbols(value);
    return symbols.length === 0
      ? keys(value)
      : [...keys(value), ...symbols.filter((key) => propertyIsEnumerable.call(value, key))];
  }

  /** @param {any} a @param {any} b @param {boolean} isList */
  #sameProperties(a, b, isList) {
    const wanted = this.#keysOf(b, isList);
    if (this.#mode !== 'partial' && wanted.length !== this.#keysOf(a, isList).length) return false;
    for (const key of wanted) if (!propertyIsEnumerable.call(a, key) || !this.equal(a[key], b[key])) return false;
    return true;
  }

  /** @param {unknown[]} a @param {unknown[]} b */
  #sameElements(a, b) {
    if (this.#mode === 'partial') return a.length >= b.length && this.#containsInOrder(elementsOf(a), elementsOf(b));
    if (a.length !== b.length) return false;
    for (let i = 0; i < a.length; i++) {
      // A sparse array may be far longer than what it holds.
      if ((a[i] === undefined && !hasOwn(a, i)) || (b[i] === undefined && !hasOwn(b, i)))
        return this.#sameProperties(a, b, false);
      if (!this.equal(a[i], b[i])) return false;
    }
    return true;
  }

  /** @param {ArrayLike<unknown>} all @param {ArrayLike<unknown>} wanted */
  #containsInOrder(all, wanted) {
    let found = 0;
    for (let i = 0; i < all.length && found < wanted.length; i++) if (this.equal(all[i], wanted[found])) found++;
    return found === wanted.length;
  }

  /** @param {any} a @param {any} b */
  sameBytes(a, b) {
    const isList = types.isTypedArray(a);
    if (nameOfView.call(a) !== nameOfView.call(b)) return false;
    if (this.#mode === 'partial') return isList ? this.#containsInOrder(a, b) : this.#containsInOrder(bytesOf(a), bytesOf(b));
    if (a.byteLength !== b.byteLength) return false;
    if (a.byteLength === 0) return true;
    if (this.#mode === 'loose' && isList && /^Float/.test(nameOfView.call(a))) {
      return a.every((/** @type {number} */ element, /** @type {number} */ i) => element === b[i]);
    }
    return require('buffer').Buffer.compare(bytesOf(a), bytesOf(b)) === 0;
  }

  /** @param {any} a @param {any} b */
  sameErrors(a, b) {
    const isPartial = this.#mode === 'partial';
    if (isPartial ? hasOwn(b, 'cause') && !hasOwn(a, 'cause') : hasOwn(a, 'cause') !== hasOwn(b, 'cause')) return false;
    return ['message', 'name', 'cause', 'errors'].every(
      (key) => (isPartial && (b[key] === undefined || (key === 'message' && b[key] === ''))) || this.equal(a[key], b[key]),
    );
  }

  /** @param {any} a @param {any} b @param {boolean} isMap */
  sameMembers(a, b, isMap) {
    if (this.#mode === 'partial' ? a.size < b.size : a.size !== b.size) return false;
    const { entries } = isMap ? Map.prototype : Set.prototype;
    const matched = new Set();
    const wanted = [];
    for (const [key, value] of Reflect.apply(entries, b, [])) {
      if (a.has(key) && (!isMap || this.equal(a.get(key), value))) matched.add(key);
      else if (isObject(key) || this.#mode === 'loose') wanted.push([key, value]);
      else return false;
    }
    if (wanted.length === 0) return true;
    const left = [...Reflect.apply(entries, a, [])].filter(([key]) => !matched.has(key)).reverse();
    return wanted.every(([key, value]) => {
      /** @param {unknown[]} entry */
      const matches = (entry) => this.equal(entry[0], key) && (!isMap || this.equal(entry[1], value));
      // Members that come in the same order, or in the opposite one, are found at once.
      const at = !matches(left[left.length - 1]) ? left.findIndex(matches) : left.length - 1;
      return at >= 0 && (at === 0 ? left.shift() : left.splice(at, 1));
    });
  }
}

/** @param {any[]} list @returns {unknown[]} Without its holes. */
function elementsOf(list) {
  const all = keys(list);
  return all
    .slice(0, all.length - namedKeys(list, true).filter((key) => typeof key === 'string').length)
    .map((key) => list[+key]);
}

/** @param {unknown} a @param {unknown} b @param {Mode} mode */
const isDeepEqual = (a, b, mode) => new Comparison(mode).equal(a, b);

module.exports = {
  isDeepEqual,
  /** @param {unknown} a @param {unknown} b @param {boolean} [skipPrototype] */
  isDeepStrictEqual: (a, b, skipPrototype) => isDeepEqual(a, b, skipPrototype ? 'values' : 'strict'),
  /** @param {unknown} a @param {unknown} b */
  isPartialDeepStrictEqual: (a, b) => isDeepEqual(a, b, 'partial'),
};
