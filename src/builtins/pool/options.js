// The options of a pool and of a task, checked, with their defaults.
'use strict';
const { invalidArgType } = require('../../runtime/errors.js');
const {
  validateAbortSignal,
  validateArray,
  validateInteger,
  validateNumber,
  validateObject,
  validateString,
} = require('../../runtime/validate.js');

const LONGEST_DELAY = 2 ** 31 - 1;

/** @param {any} filename @returns {string} An absolute path or a file: URL. */
function toFilename(filename) {
  const text = filename?.href ?? filename;
  if (typeof text !== 'string') throw invalidArgType('options.filename', 'string|URL', filename);
  return text.startsWith('file:') ? text : binding('resolve').absolutePath(text);
}

/** @param {any} given */
function optionsOf(given) {
  validateObject(given, 'options');
  const { name = 'default', concurrentTasksPerWorker = 1, idleTimeout = 1000, closeTimeout = 30_000 } = given;
  const { maxThreads = Math.max(require('os').availableParallelism(), given.minThreads || 0), minThreads = 1 } = given;
  validateString(name, 'options.name');
  validateInteger(minThreads, 'options.minThreads', 0);
  validateInteger(maxThreads, 'options.maxThreads', Math.max(1, minThreads));
  validateInteger(concurrentTasksPerWorker, 'options.concurrentTasksPerWorker', 1);
  if (idleTimeout !== Infinity) validateInteger(idleTimeout, 'options.idleTimeout', 0, LONGEST_DELAY);
  if (closeTimeout !== Infinity) validateInteger(closeTimeout, 'options.closeTimeout', 0, LONGEST_DELAY);
  const maxQueue = given.maxQueue === 'auto' ? maxThreads ** 2 : (given.maxQueue ?? Infinity);
  if (maxQueue !== Infinity) validateInteger(maxQueue, 'options.maxQueue', 0);
  const filename = given.filename == null ? null : toFilename(given.filename);
  const checked = { filename, name, minThreads, maxThreads, maxQueue, idleTimeout, closeTimeout, concurrentTasksPerWorker };
  return Object.freeze({ ...given, ...checked });
}

/** @param {any} options */
function checkRunOptions(options) {
  validateObject(options, 'options');
  const { name, signal, transferList, timeout } = options;
  if (name != null) validateString(name, 'options.name');
  if (signal != null && typeof signal.once !== 'function') validateAbortSignal(signal, 'options.signal');
  if (transferList != null) validateArray(transferList, 'options.transferList');
  if (timeout !== undefined && timeout !== Infinity) validateNumber(timeout, 'options.timeout', 0, LONGEST_DELAY);
}

module.exports = { checkRunOptions, optionsOf, toFilename };
