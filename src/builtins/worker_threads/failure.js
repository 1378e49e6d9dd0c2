// What a thread threw, on its way to another. A clone alone would lose an error's name, its code and its other properties.
'use strict';
const { adoptError } = require('../../runtime/stacks.js');
const { structuredClone } = require('../clone/index.js');

/**
 * @typedef {object} Failure
 * @property {unknown} [value] For what is not an error.
 * @property {Failure[]} [items] For an array that holds errors.
 * @property {string} [base] The global class that the error extends.
 * @property {string} [className]
 * @property {[key: string, value: Failure, enumerable: boolean][]} [properties]
 */

const BASES = ['Aggregate', 'Eval', 'Range', 'Reference', 'Syntax', 'Type', 'URI', ''].map((stem) => `${stem}Error`);
const INHERITED_KEYS = ['name', 'message', 'code'];

/** @param {string} name @returns {any} */
const globalClass = (name) => Reflect.get(globalThis, name);

/** @template T @param {() => T} read @returns {T | undefined} */
function attempt(read) {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/** @param {any} error @param {Map<object, Failure>} seen */
function describeError(error, seen) {
  const base = BASES.find((name) => error instanceof globalClass(name)) ?? 'Error';
  /** @type {Failure & { properties: unknown[] }} */
  const failure = { base, className: attempt(() => String(error.constructor.name)), properties: [] };
  seen.set(adoptError(error), failure);
  const inherited = INHERITED_KEYS.filter((key) => attempt(() => error[key] !== globalClass(base).prototype[key]));
  for (const key of new Set([...Object.getOwnPropertyNames(error), ...inherited])) {
    const value = attempt(() => error[key]);
    if (typeof value === 'function') continue;
    failure.properties.push([key, describeFailure(value, seen), Object.prototype.propertyIsEnumerable.call(error, key)]);
  }
  return failure;
}

/** @param {any} thrown @param {Map<object, Failure>} seen @returns {Failure} It can always be cloned. */
function describeFailure(thrown, seen = new Map()) {
  if (seen.has(thrown)) return /** @type {Failure} */ (seen.get(thrown));
  if (Error.isError(thrown) || attempt(() => thrown instanceof Error)) return describeError(thrown, seen);
  if (Array.isArray(thrown) && thrown.every(Error.isError)) return { items: thrown.map((item) => describeFailure(item, seen)) };
  return attempt(() => ({ value: structuredClone(thrown) })) ?? { value: attempt(() => require('util').inspect(thrown)) };
}

/** @param {Failure} failure @param {Map<Failure, object>} seen @returns {any} */
function reviveFailure(failure, seen = new Map()) {
  const { value, items, base, className, properties = [] } = failure;
  if (base === undefined) return items?.map((item) => reviveFailure(item, seen)) ?? value;
  if (seen.has(failure)) return seen.get(failure);
  const Base = globalClass(base);
  // A class of the same name makes it print as it would have where it was thrown.
  const Kind = className && className !== base ? { [className]: class extends Base {} }[className] : Base;
  const error = base === 'AggregateError' ? new Kind([]) : new Kind();
  seen.set(failure, error);
  for (const [key, inner, enumerable] of properties) {
    Object.defineProperty(error, key, { value: reviveFailure(inner, seen), enumerable, writable: true, configurable: true });
  }
  return error;
}

module.exports = { describeFailure, reviveFailure };
