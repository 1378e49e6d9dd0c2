// Looks inside objects without running their code or changing them.
'use strict';
const native = binding('introspection');
const { proxyTarget } = binding('heap');
const { ownKeys } = Reflect;

const [handler, map, set] = [{}, new Map(), new Set()];
/** Whether this engine lets us see. If not, classOf and the functions that give an object's state return undefined. */
const canSee = native.probe((async () => {})(), new Proxy({}, handler), handler, map.entries(), map, set.values(), set);

/** Module namespaces are proxies, which must not show. @param {unknown} value @returns {boolean} */
const isNamespace = (value) => require.loaded('modules/esm/namespace')?.isNamespace(value) === true;

/** @param {object} value @returns {[target: any, handler: any] | undefined} Both are null once it has been revoked. */
function proxyDetails(value) {
  if (isNamespace(value)) return undefined;
  const handler = native.proxyHandler(value);
  if (handler === null || (!canSee && isRevoked(value))) return [null, null];
  if (canSee && handler === undefined) return undefined;
  const target = proxyTarget(value);
  return target && [target, handler];
}

/** @param {object} value */
function isRevoked(value) {
  try {
    Array.isArray(value);
    return false;
  } catch {
    return true;
  }
}

/**
 * @param {object} iterator Of a Map or a Set.
 * @returns {{ items: any[], areEntries: boolean } | undefined} What it has yet to yield.
 */
function previewIterator(iterator) {
  const copy = native.classOf(iterator) === native.classOf(map.keys()) ? map.keys() : set.keys();
  const kind = native.copyIterator(iterator, copy);
  return kind === undefined ? undefined : { items: [...copy], areEntries: kind === 2 };
}

// The engine shapes an array by the kind of its elements, and by whether it still shares them with a literal.
const bareArrays = [[], [0], [0.5], ['']].flatMap((literal) => [literal, Array.of(...literal), Object.assign([], literal)]);
const bareShapes = bareArrays.map((array) => native.shapeOf(array));

/** Whether a list is known to have only elements, which spares making a string of each index. @param {any} list */
function hasOnlyElements(list) {
  if (!canSee) return false;
  if (!ArrayBuffer.isView(list)) return bareShapes.includes(native.shapeOf(list));
  try {
    const empty = /** @type {any} */ (list).subarray(0, 0);
    return empty !== list && native.shapeOf(empty) === native.shapeOf(list);
  } catch {
    // A subclass whose constructor takes other arguments.
    return false;
  }
}

/** @param {string | symbol} key */
const isIndex = (key) => typeof key === 'string' && String(Number(key) >>> 0) === key && key !== '4294967295';

/** @param {object} list @param {boolean} enumerableOnly @returns {(string | symbol)[]} Its own keys that are not indexes. */
function namedKeys(list, enumerableOnly) {
  if (enumerableOnly && hasOnlyElements(list)) return [];
  const keys = ownKeys(list);
  let first = keys.length;
  while (first > 0 && !isIndex(keys[first - 1])) first--;
  const named = keys.slice(first);
  return enumerableOnly ? named.filter((key) => Object.prototype.propertyIsEnumerable.call(list, key)) : named;
}

module.exports = {
  canSee,
  /** @type {(value: unknown) => number | undefined} */
  classOf: native.classOf,
  isNamespace,
  hasOnlyElements,
  /** @type {(value: unknown) => boolean} */
  isNative: native.isNative,
  namedKeys,
  previewIterator,
  /** @type {(promise: unknown) => [state: 0 | 1 | 2, result: unknown] | undefined} */
  promiseDetails: native.promiseDetails,
  proxyDetails,
};
