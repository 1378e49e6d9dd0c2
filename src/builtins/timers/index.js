'use strict';
const { defineLazy } = require('../../runtime/lazy.js');
const { Immediate, clearImmediate } = require('./immediate.js');
const { Timeout, clearTimeout } = require('./timeout.js');

/** @param {unknown} callback */
const notCallable = (callback) => require('../../runtime/errors.js').invalidArgType('callback', 'function', callback);

// Arguments are copied so that the optimiser need not allocate the array that is usually empty.

/** @param {Function} callback @param {unknown} [delay] @param {unknown[]} args */
function setTimeout(callback, delay, ...args) {
  if (typeof callback !== 'function') throw notCallable(callback);
  return new Timeout(callback, delay, args.length === 0 ? undefined : [...args], false);
}

/** @param {Function} callback @param {unknown} [delay] @param {unknown[]} args */
function setInterval(callback, delay, ...args) {
  if (typeof callback !== 'function') throw notCallable(callback);
  return new Timeout(callback, delay, args.length === 0 ? undefined : [...args], true);
}

/** @param {Function} callback @param {unknown[]} args */
function setImmediate(callback, ...args) {
  if (typeof callback !== 'function') throw notCallable(callback);
  return new Immediate(callback, args.length === 0 ? undefined : [...args]);
}

/** @param {unknown} timer */
function clearInterval(timer) {
  clearTimeout(timer);
}

const promises = () => require('./promises.js');
const promisified = Symbol.for('nodejs.util.promisify.custom');
Object.defineProperty(setTimeout, promisified, { enumerable: true, get: () => promises().setTimeout });
Object.defineProperty(setImmediate, promisified, { enumerable: true, get: () => promises().setImmediate });

module.exports = { setTimeout, clearTimeout, setImmediate, clearImmediate, setInterval, clearInterval };
defineLazy(module.exports, 'promises', promises);
