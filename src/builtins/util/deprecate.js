'use strict';
const { validateString } = require('../../runtime/validate.js');

/** @type {Set<string>} */
const warnedCodes = new Set();

/**
 * @param {Function} original
 * @param {string} message
 * @param {string} [code] A code is warned of once, however many functions share it.
 */
function deprecate(original, message, code, { modifyPrototype = true } = {}) {
  if (code !== undefined) validateString(code, 'code');
  let warned = false;

  /** @this {unknown} @param {unknown[]} args @returns {unknown} */
  function deprecated(...args) {
    if (!warned && !require('process').noDeprecation) {
      warned = true;
      const isNew = code === undefined || (!warnedCodes.has(code) && warnedCodes.add(code));
      if (isNew) require('process').emitWarning(message, 'DeprecationWarning', code, deprecated);
    }
    return new.target ? Reflect.construct(original, args, new.target) : Reflect.apply(original, this, args);
  }
  if (!modifyPrototype) return deprecated;
  Object.setPrototypeOf(deprecated, original);
  if (original.prototype) deprecated.prototype = original.prototype;
  return Object.defineProperty(deprecated, 'length', { value: original.length });
}

/** @param {any} target @param {any} source */
function extend(target, source) {
  if (source !== null && typeof source === 'object') for (const key of Object.keys(source)) target[key] = source[key];
  return target;
}

module.exports = {
  deprecate,
  _extend: deprecate(extend, 'The `util._extend` API is deprecated. Please use Object.assign() instead.', 'DEP0060'),
  isArray: deprecate(Array.isArray, 'The `util.isArray` API is deprecated. Please use `Array.isArray()` instead.', 'DEP0044'),
};
