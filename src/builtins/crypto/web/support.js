// What the parts of Web Crypto share: its errors, and operations as promises.
'use strict';

/** @param {string} name @param {string} message @param {unknown} [cause] @returns {Error} */
function domError(name, message, cause) {
  const { DOMException } = require('../../web/dom-exception.js');
  return new DOMException(message, cause === undefined ? name : { name, cause });
}

/** @param {string} name @returns {(message: string, cause?: unknown) => Error} */
const errorsNamed = (name) => (message, cause) => domError(name, message, cause);

const operationError = errorsNamed('OperationError');

/**
 * @param {(...args: any[]) => void} operation A binding whose last argument is its callback.
 * @param {unknown[]} args
 * @returns {Promise<any>}
 */
function perform(operation, ...args) {
  return new Promise((resolve, reject) => {
    operation(...args, (/** @type {unknown} */ error, /** @type {unknown} */ result) => {
      if (error) reject(operationError('The operation failed for an operation-specific reason', error));
      else resolve(result);
    });
  });
}

/** Gives a class the shape of a Web IDL interface. @param {Function} Class */
function defineInterface({ name, prototype }) {
  for (const key of Object.getOwnPropertyNames(prototype)) {
    if (key !== 'constructor') Object.defineProperty(prototype, key, { enumerable: true });
  }
  Object.defineProperty(prototype, Symbol.toStringTag, { value: name, configurable: true });
}

module.exports = {
  accessError: errorsNamed('InvalidAccessError'),
  dataError: errorsNamed('DataError'),
  defineInterface,
  domError,
  notSupported: errorsNamed('NotSupportedError'),
  operationError,
  perform,
  syntaxError: errorsNamed('SyntaxError'),
};
