// What Web IDL gives each of its interfaces: conversions, property attributes and iteration.
'use strict';
const { defineProperty } = Object;

const INSPECT = Symbol.for('nodejs.util.inspect.custom');

const errors = () => require('../../runtime/errors.js');

/** @param {unknown} value */
function toText(value) {
  if (typeof value === 'symbol') throw new TypeError('Cannot convert a Symbol value to a string');
  return `${value}`;
}

/** @param {unknown} value @returns {string} A string with no lone surrogate. */
const toUsv = (value) => toText(value).toWellFormed();

/** @param {any} value @returns {Uint8Array | undefined} A view of the bytes of a buffer or a view. */
function viewOf(value) {
  const isView = ArrayBuffer.isView(value);
  const tag = isView || typeof value !== 'object' ? undefined : value?.[Symbol.toStringTag];
  if (!isView && tag !== 'ArrayBuffer' && tag !== 'SharedArrayBuffer') return undefined;
  if ((isView ? value.buffer : value).detached) return new Uint8Array();
  return isView ? new Uint8Array(value.buffer, value.byteOffset, value.byteLength) : new Uint8Array(value);
}

/** @param {number} count How many were passed. @param {string} first @param {string} [second] */
function requireArguments(count, first, second) {
  if (count < (second ? 2 : 1)) throw second ? errors().missingArgs(first, second) : errors().missingArgs(first);
}

/** @param {object} prototype @param {string} name */
function expose(prototype, name) {
  for (const key of Object.getOwnPropertyNames(prototype)) {
    if (key !== 'constructor') defineProperty(prototype, key, { enumerable: true });
  }
  defineProperty(prototype, Symbol.toStringTag, { value: name, configurable: true });
}

/** Makes a class's members enumerable, and gives it a tag. @param {Function} type @param {object} constants */
function defineInterface(type, constants = {}) {
  expose(type.prototype, type.name);
  for (const [key, value] of Object.entries(constants)) {
    for (const holder of [type, type.prototype]) defineProperty(holder, key, { value, enumerable: true });
  }
  for (const key of Object.getOwnPropertyNames(type)) {
    if (typeof Reflect.get(type, key) === 'function') defineProperty(type, key, { enumerable: true });
  }
}

/** @param {any} options @returns {(value: unknown) => string} */
function inspectWithin(options) {
  const inner = { ...options, depth: options.depth === null ? null : options.depth - 1 };
  return (value) => require('util').inspect(value, inner);
}

/** @param {object} object @param {object} fields @param {number} depth @param {object} options */
function inspectAs(object, fields, depth, options) {
  return `${object.constructor.name} ${require('util').inspect(fields, { ...options, depth })}`;
}

/** @param {any} object @param {string[]} names Its getters. @param {number} depth @param {object} options */
function inspectFields(object, names, depth, options) {
  return inspectAs(object, Object.fromEntries(names.map((name) => [name, object[name]])), depth, options);
}

/** Shows a class's instances, whose state is behind getters, by those getters. @param {Function} type @param {string[]} names */
function defineInspection(type, names) {
  /** @this {any} @param {number} depth @param {object} options */
  function inspect(depth, options) {
    if (!(this instanceof type)) throw errors().invalidThis(type.name);
    return depth < 0 ? this : inspectFields(this, names, depth, options);
  }
  defineProperty(inspect, 'name', { value: `[${INSPECT.description}]` });
  defineProperty(type.prototype, INSPECT, { value: inspect, writable: true, configurable: true });
}

/** @param {string} name @param {number} depth @param {any} options @param {(show: (value: unknown) => string) => string[]} list */
function inspectList(name, depth, options, list) {
  if (depth < 0) return options.stylize('[Object]', 'special');
  const items = list(inspectWithin(options));
  const line = items.join(', ');
  const fits = line.replace(/\x1b\[\d+m/g, '').length <= options.breakLength && !line.includes('\n');
  return items.length === 0 ? `${name} {}` : fits ? `${name} { ${line} }` : `${name} {\n  ${items.join(',\n  ')} }`;
}

/**
 * Gives a class entries, forEach, keys and values.
 * @param {Function} type
 * @param {(object: unknown) => any[]} listOf An instance's names and values in turn, as they are now. Throws for other objects.
 */
function definePairIteration(type, listOf) {
  /** @typedef {(list: any[], at: number) => unknown} Pick */
  class PairIterator {
    #target;
    #pick;
    #at = 0;

    /** @param {unknown} target @param {Pick} pick */
    constructor(target, pick) {
      listOf(target);
      this.#target = target;
      this.#pick = pick;
    }

    next() {
      if (Object(this) !== this || !(#at in this)) throw errors().invalidThis(`${type.name}Iterator`);
      const list = listOf(this.#target);
      if (this.#at >= list.length) return { value: undefined, done: true };
      this.#at += 2;
      return { value: this.#pick(list, this.#at - 2), done: false };
    }

    /** @param {number} depth @param {object} options */
    [INSPECT](depth, options) {
      const list = listOf(this.#target);
      return inspectList(`${type.name} Iterator`, depth, options, (show) =>
        list.flatMap((_, at) => (at >= this.#at && at % 2 === 0 ? show(this.#pick(list, at)) : [])),
      );
    }
  }
  Object.setPrototypeOf(PairIterator.prototype, Iterator.prototype);
  Reflect.deleteProperty(PairIterator.prototype, 'constructor');
  expose(PairIterator.prototype, `${type.name} Iterator`);

  /** @type {Pick[]} */
  const [pickEntry, pickKey, pickValue] = [
    (list, at) => [list[at], list[at + 1]],
    (list, at) => list[at],
    (list, at) => list[at + 1],
  ];
  Object.assign(type.prototype, {
    entries() {
      return new PairIterator(this, pickEntry);
    },
    /** @param {Function} callback @param {unknown} [thisArg] */
    forEach(callback, thisArg = undefined) {
      const pairs = new PairIterator(this, pickEntry);
      require('../../runtime/validate.js').validateFunction(callback, 'callback');
      for (const [name, value] of /** @type {any} */ (pairs)) callback.call(thisArg, value, name, this);
    },
    keys() {
      return new PairIterator(this, pickKey);
    },
    values() {
      return new PairIterator(this, pickValue);
    },
  });
  defineProperty(type.prototype, Symbol.iterator, { value: type.prototype.entries, writable: true, configurable: true });
}

module.exports = {
  INSPECT,
  defineInspection,
  defineInterface,
  definePairIteration,
  inspectAs,
  inspectFields,
  inspectList,
  requireArguments,
  toText,
  toUsv,
  viewOf,
};
