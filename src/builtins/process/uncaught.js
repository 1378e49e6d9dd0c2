// What happens to an exception that nothing caught.
'use strict';
const { end } = require('../../runtime/life.js');
const { settings } = require('../../runtime/settings.js');
const { adoptError } = require('../../runtime/stacks.js');
const process = require('process');
const { writeAll } = binding('runtime');

const EXIT_UNCAUGHT = 1;
const EXIT_HANDLER_THREW = 7;

const hooks = {
  /** @type {((error: unknown) => void) | null} Takes the place of the 'uncaughtException' listeners. */
  capture: null,
  /** @type {(error: unknown) => boolean} Asked when no one listens. A REPL takes the errors of its entries this way. */
  claim: () => false,
  /** @type {(error: unknown) => void} What is done with an error that ends this thread's program. */
  report: settings.threadId
    ? require('../worker_threads/thread.js').reportFatal
    : (error) => writeAll(2, `${describe(error)}\n\ngyre v${process.versions.gyre}\n`),
};

/** @param {any} error */
function describe(error) {
  try {
    if (Object(error) !== error) return `Uncaught ${require('util').inspect(error)}`;
    const place = typeof error.stack === 'string' ? require('../../runtime/excerpts.js').excerptOfStack(error.stack) : '';
    return place + require('util').inspect(error, { colors: require('tty').isatty(2) && process.stderr.hasColors() });
  } catch {
    // Its getters or its custom inspection threw.
    try {
      return String(error.stack ?? error);
    } catch {
      return 'Uncaught exception that cannot be shown';
    }
  }
}

/**
 * @param {unknown} error
 * @returns {boolean} Whether the program dealt with it.
 */
function offerToProgram(error, fromPromise = false) {
  const origin = fromPromise ? 'unhandledRejection' : 'uncaughtException';
  process.emit('uncaughtExceptionMonitor', error, origin);
  if (hooks.capture === null) return process.emit('uncaughtException', error, origin) || hooks.claim(error);
  hooks.capture(error);
  return true;
}

/** @param {unknown} error @param {boolean} [fromPromise] */
function handleUncaught(error, fromPromise) {
  try {
    if (process._fatalException(adoptError(error), fromPromise)) return;
  } catch (second) {
    hooks.report(adoptError(second));
    return end(settings.threadId ? EXIT_UNCAUGHT : EXIT_HANDLER_THREW);
  }
  try {
    if (!process._exiting) {
      process._exiting = true;
      process.exitCode = EXIT_UNCAUGHT;
      process.emit('exit', EXIT_UNCAUGHT);
    }
  } catch {
    // The first error is the one worth showing.
  }
  hooks.report(error);
  end(process.exitCode ?? EXIT_UNCAUGHT);
}

/** @param {((error: unknown) => void) | null} callback */
function setUncaughtExceptionCaptureCallback(callback) {
  const { codedError, invalidArgType } = require('../../runtime/errors.js');
  if (callback !== null && typeof callback !== 'function') throw invalidArgType('fn', 'function|null', callback);
  if (callback !== null && hooks.capture !== null) {
    const message = '`process.setupUncaughtExceptionCapture()` was called while a capture callback was already active';
    throw codedError(Error, 'ERR_UNCAUGHT_EXCEPTION_CAPTURE_ALREADY_SET', message);
  }
  hooks.capture = callback;
}

module.exports = {
  _fatalException: offerToProgram,
  handleUncaught,
  hasUncaughtExceptionCaptureCallback: () => hooks.capture !== null,
  hooks,
  setUncaughtExceptionCaptureCallback,
};
