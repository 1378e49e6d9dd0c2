// Loads node-inspect-extracted. It is built for browsers, so the parts of it that guess about the engine are replaced.
'use strict';
const { adoptError } = require('../../runtime/stacks.js');
const validate = require('../../runtime/validate.js');
const { namedKeys, previewIterator, promiseDetails, proxyDetails } = require('./introspection.js');
const types = require('./types.js');

/** @type {any} */
const realm = globalThis;
/** @type {(method: Function) => Function} */
const uncurryThis =
  (method) =>
  (/** @type {unknown} */ self, /** @type {unknown[]} */ ...args) =>
    method.apply(self, args);

const LANGUAGE_CLASSES =
  'Object Function Array Number Boolean String Symbol Date Promise RegExp Error AggregateError EvalError RangeError ' +
  'ReferenceError SyntaxError TypeError URIError JSON Math ArrayBuffer Atomics Uint8Array Int8Array Uint16Array Int16Array ' +
  'Uint32Array Int32Array BigUint64Array BigInt64Array Uint8ClampedArray Float32Array Float64Array DataView Map BigInt Set ' +
  'Iterator WeakMap WeakSet Proxy Reflect FinalizationRegistry WeakRef Intl';

/** @type {Record<string, unknown>} */
const knownPrimordials = {
  __proto__: null,
  uncurryThis,
  ArrayPrototypePushApply: (/** @type {unknown[]} */ list, /** @type {unknown[]} */ items) =>
    items.forEach((i) => list.push(i)),
  SafeMap: Map,
  SafeSet: Set,
  SafeStringIterator: String,
  // Only its keys are read: instances of these classes have no toString() that %s should use.
  globalThis: Object.fromEntries(LANGUAGE_CLASSES.split(' ').map((name) => [name, true])),
  internalBinding: () => ({ hasIntl: false }),
};

/** @param {string} name "ToString" or "SymbolSplit". @returns {string | symbol} */
const keyOf = (name) => (/^Symbol./.test(name) ? realm.Symbol[keyOf(name.slice(6))] : name[0].toLowerCase() + name.slice(1));

/** The library's own table has a thousand entries; this makes the few it asks for. @param {string} name "MapPrototypeHas". */
function primordial(name) {
  const [, owner, inherited, member] = /** @type {string[]} */ (
    /^(JSON|(?:Big|Data|Reg|Typed|Weak|Uint8)?[A-Z][a-z]+(?:Buffer|Error)?)(Prototype)?(.*)/.exec(name)
  );
  const type = owner === 'TypedArray' ? Object.getPrototypeOf(Uint8Array) : realm[owner];
  const holder = inherited ? type.prototype : type;
  if (member === '') return holder;
  if (!inherited) return holder[keyOf(member)];
  return uncurryThis(holder[keyOf(member)] ?? Object.getOwnPropertyDescriptor(holder, keyOf(member.slice(3)))?.get);
}

/** Unlike Array's join this copies no text, which would happen again at each level. @param {string[]} parts @param {string} separator */
function join(parts, separator) {
  let text = parts.length > 0 ? parts[0] : '';
  for (let i = 1; i < parts.length; i++) text += separator + parts[i];
  return text;
}

const kCustom = Symbol.for('nodejs.util.inspect.custom');

/** Stands for state that the engine does not show. */
const UNKNOWN = {
  [kCustom]: (/** @type {number} */ _depth, /** @type {any} */ options) => options.stylize('<unknown>', 'special'),
};

const engine = {
  constants: { ALL_PROPERTIES: false, ONLY_ENUMERABLE: true, kPending: 0, kRejected: 2 },
  getOwnNonIndexProperties: namedKeys,
  getPromiseDetails: (/** @type {object} */ promise) => promiseDetails(promise) ?? [1, UNKNOWN],
  /** The first thing that the library asks about any object. @param {object} value @param {boolean} withHandler */
  getProxyDetails(value, withHandler) {
    const details = proxyDetails(adoptError(value));
    if (details === undefined || !withHandler) return details?.[0];
    return details[1] === undefined ? [details[0], UNKNOWN] : details;
  },
  /** @param {object} value @param {boolean} isIterator */
  previewEntries(value, isIterator) {
    if (!isIterator) return types.isWeakMap(value) ? [UNKNOWN, UNKNOWN] : [UNKNOWN];
    const { items, areEntries } = previewIterator(value) ?? { items: [UNKNOWN], areEntries: false };
    return [areEntries ? items.flat() : items, areEntries];
  },
  /** @param {object} value Its prototypes name no constructor. */
  getConstructorName(value) {
    const isTagged = Symbol.toStringTag in value;
    return isTagged ? 'Object' : Object.prototype.toString.call(value).slice(8, -1);
  },
  getExternalValue: () => 'unknown',
};

// By the numbers that the library's bundle gives its modules.
const replacements = {
  22: {
    customInspectSymbol: kCustom,
    isError: (/** @type {unknown} */ value) => types.isNativeError(value) || value instanceof Error,
    join,
    removeColors: (/** @type {string} */ text) => text.replace(/\x1b\[\d\d?m/g, ''),
  },
  38: engine,
  80: new Proxy({}, { get: (_, /** @type {string} */ name) => knownPrimordials[name] ?? primordial(name) }),
  124: types,
  293: {
    validateString: validate.validateString,
    validateObject: (/** @type {unknown} */ value, /** @type {string} */ name) =>
      Array.isArray(value) || validate.validateObject(value, name),
  },
  317: { isStackOverflowError: (/** @type {any} */ error) => /^Maximum call stack size exceeded/.test(error?.message) },
  613: {
    get URL() {
      return require('url').URL;
    },
    pathToFileURL: (/** @type {string} */ path) => require('url').pathToFileURL(path),
  },
  788: (/** @type {unknown} */ holds) => holds || require('assert').fail('util.inspect met a value that it cannot show'),
};

module.exports = require('node-inspect-extracted')(
  Object.fromEntries(Object.entries(replacements).map(([id, exports]) => [id, { exports }])),
);
