// Between functions that call back and functions that return promises.
'use strict';
const { nextTick } = require('../../runtime/dispatch.js');
const { validateFunction } = require('../../runtime/validate.js');
const { apply } = Reflect;

const kCustom = Symbol.for('nodejs.util.promisify.custom');
/** On a function that calls back with several values: their names in the object that the promise gives. */
const kResultNames = Symbol.for('gyre.promisify.resultNames');

/** @template {Function} F @param {F} promising */
const markPromisified = (promising) => Object.defineProperty(promising, kCustom, { value: promising, configurable: true });

/** @param {any} original */
function promisify(original) {
  validateFunction(original, 'original');
  if (original[kCustom]) {
    validateFunction(original[kCustom], 'util.promisify.custom');
    return markPromisified(original[kCustom]);
  }
  /** @type {string[] | undefined} */
  const names = original[kResultNames];

  /** @this {unknown} @param {unknown[]} args */
  function promising(...args) {
    return new Promise((resolve, reject) => {
      args.push((/** @type {unknown} */ error, /** @type {unknown[]} */ ...values) => {
        if (error) reject(error);
        else if (names && values.length > 1) resolve(Object.fromEntries(names.map((name, i) => [name, values[i]])));
        else resolve(values[0]);
      });
      if (apply(original, this, args) instanceof Promise) {
        const message = 'Calling promisify on a function that returns a Promise is likely a mistake.';
        require('process').emitWarning(message, 'DeprecationWarning', 'DEP0174');
      }
    });
  }
  Object.setPrototypeOf(promising, Object.getPrototypeOf(original));
  return Object.defineProperties(markPromisified(promising), Object.getOwnPropertyDescriptors(original));
}
promisify.custom = kCustom;

/** @param {unknown} reason @param {Function} callback */
function callBackWithRejection(reason, callback) {
  if (reason) return callback(reason);
  const error = require('../../runtime/errors.js').codedError(
    Error,
    'ERR_FALSY_VALUE_REJECTION',
    'Promise was rejected with falsy value',
  );
  return callback(Object.assign(error, { reason }));
}

/** @param {Function} original */
function callbackify(original) {
  validateFunction(original, 'original');

  /** @this {unknown} @param {any[]} args */
  function callbackified(...args) {
    const last = args.pop();
    validateFunction(last, 'last argument');
    const callback = last.bind(this);
    apply(original, this, args).then(
      (/** @type {unknown} */ value) => nextTick(callback, null, value),
      (/** @type {unknown} */ reason) => nextTick(callBackWithRejection, reason, callback),
    );
  }
  /** @type {Record<string, PropertyDescriptor>} */
  const properties = Object.getOwnPropertyDescriptors(original);
  if (typeof properties.length?.value === 'number') properties.length.value++;
  if (typeof properties.name?.value === 'string') properties.name.value += 'Callbackified';
  return Object.defineProperties(callbackified, properties);
}

module.exports = { callbackify, promisify };
