// Tests of what a value really is, whatever its prototype or realm.
'use strict';
const { canSee, classOf, isNative, isNamespace, proxyDetails } = require('./introspection.js');
const { apply, getOwnPropertyDescriptor, getPrototypeOf } = Reflect;
const { toString: objectToString } = Object.prototype;
const { toString: functionToString } = Function.prototype;

/** @typedef {(value: any) => boolean} Test */

/** @type {Test} */
const isObject = (value) => typeof value === 'object' && value !== null;
/** @type {Test} */
const isProxy = (value) => Object(value) === value && proxyDetails(value) !== undefined;

/** @param {object} prototype @param {string | symbol} name @returns {Function} */
function memberOf(prototype, name) {
  const { get, value } = /** @type {PropertyDescriptor} */ (getOwnPropertyDescriptor(prototype, name));
  return get ?? value;
}

/**
 * For a class with a harmless member that throws on any other receiver. Comparing classes first spares most of the throws.
 * @param {object} sample @param {string} name
 * @returns {Test}
 */
function acceptedBy(sample, name) {
  const member = memberOf(/** @type {object} */ (getPrototypeOf(sample)), name);
  const wanted = classOf(sample);
  return (value) => {
    if (!isObject(value) || classOf(value) !== wanted) return false;
    try {
      apply(member, value, []);
      return true;
    } catch {
      return false;
    }
  };
}

/**
 * For a class with no such member. Where the engine does not tell, the tag has to do.
 * @param {object[]} samples
 * @returns {Test}
 */
function sameClassAs(...samples) {
  /** @type {(value: object) => unknown} */
  const identify = canSee ? classOf : (value) => !isProxy(value) && apply(objectToString, value, []);
  const wanted = samples.map(identify);
  return (value) => isObject(value) && wanted.includes(identify(value));
}

/** @param {RegExp} tags @param {RegExp} source For a function whose prototype was changed. @returns {Test} */
const functionOfKind = (tags, source) => (value) => {
  if (typeof value !== 'function' || isProxy(value)) return false;
  const prototype = getPrototypeOf(value);
  if (prototype === Function.prototype) return false;
  const text = apply(functionToString, value, []);
  const tag = prototype && getOwnPropertyDescriptor(prototype, Symbol.toStringTag)?.value;
  return typeof tag === 'string' && tag.endsWith('Function') && !text.endsWith('[native code]\n}')
    ? tags.test(tag)
    : source.test(text);
};

const typedArrayName = memberOf(/** @type {object} */ (getPrototypeOf(Uint8Array.prototype)), Symbol.toStringTag);
/** @param {unknown} value @returns {string | undefined} */
const nameOfView = (value) => apply(typedArrayName, value, []);

const isArrayBuffer = acceptedBy(new ArrayBuffer(0), 'byteLength');
const isSharedArrayBuffer = acceptedBy(new SharedArrayBuffer(0), 'byteLength');
const isRegExp = acceptedBy(/a/, 'source');
const [isNumberObject, isStringObject, isBooleanObject, isBigIntObject, isSymbolObject] = [0, '', false, 0n, Symbol()].map(
  (primitive) => acceptedBy(Object(primitive), 'valueOf'),
);
const boxTests = [isNumberObject, isStringObject, isBooleanObject, isBigIntObject, isSymbolObject];

// The engine has three kinds of arguments object; two arise only in sloppy code.
const argumentsSamples = ['"use strict"; return arguments', 'return arguments', 'return (() => a, arguments)'];

/** @type {Test | undefined} */
let isArguments;

/** @param {string} script @param {string} name @returns {Test} For a class of ours, of which none exists until it loads. */
const instanceOfLoaded = (script, name) => (value) =>
  require.loaded(script) !== undefined && value instanceof require(script)[name];

/** @type {Record<string, Test>} */
const types = {
  isExternal: (value) => !isProxy(value) && isNative(value),
  isDate: acceptedBy(new Date(0), 'getTime'),
  isArgumentsObject(value) {
    if (!isObject(value) || classOf(value) === (canSee && classOf(types))) return false;
    isArguments ??= sameClassAs(...argumentsSamples.map((body) => Function('a', body)()));
    return isArguments(value);
  },
  isBigIntObject,
  isBooleanObject,
  isNumberObject,
  isStringObject,
  isSymbolObject,
  isBoxedPrimitive: (value) => boxTests.some((test) => test(value)),
  isNativeError: (value) => Error.isError(value),
  isRegExp: (value) => value !== RegExp.prototype && isRegExp(value),
  isAsyncFunction: functionOfKind(/^Async/, /^async\b/),
  isGeneratorFunction: functionOfKind(/Generator/, /^(async\s*)?(function\s*)?\*/),
  isGeneratorObject: sameClassAs((function* () {})(), (async function* () {})()),
  isPromise: sameClassAs((async () => {})()),
  isMap: acceptedBy(new Map(), 'size'),
  isSet: acceptedBy(new Set(), 'size'),
  isMapIterator: sameClassAs(new Map().keys()),
  isSetIterator: sameClassAs(new Set().keys()),
  isWeakMap: acceptedBy(new WeakMap(), 'has'),
  isWeakSet: acceptedBy(new WeakSet(), 'has'),
  isArrayBuffer,
  isDataView: (value) => ArrayBuffer.isView(value) && nameOfView(value) === undefined,
  isSharedArrayBuffer,
  isProxy,
  isModuleNamespaceObject: isNamespace,
  isAnyArrayBuffer: (value) => types.isArrayBuffer(value) || types.isSharedArrayBuffer(value),
  isEventTarget: (value) => require.loaded('builtins/web/event-target')?.registryOf(value) !== undefined,
  isArrayBufferView: ArrayBuffer.isView,
  isTypedArray: (value) => nameOfView(value) !== undefined,
  isKeyObject: instanceOfLoaded('builtins/crypto/index', 'KeyObject'),
  isCryptoKey: instanceOfLoaded('builtins/crypto/web/index', 'CryptoKey'),
};
for (const element of 'Uint8 Uint8Clamped Uint16 Uint32 Int8 Int16 Int32 Float16 Float32 Float64 BigInt64 BigUint64'.split(
  ' ',
)) {
  const name = `${element}Array`;
  types[`is${name}`] = (value) => nameOfView(value) === name;
}

module.exports = types;
