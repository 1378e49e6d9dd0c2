// What util tells about the system and the running program.
'use strict';
const { describeErrno, outOfRange, syscallError, systemErrorMap } = require('../../runtime/errors.js');
const validate = require('../../runtime/validate.js');

const MOST_CALL_SITES = 200;

/** @param {any} errno */
function describe(errno) {
  validate.validateNumber(errno, 'err');
  if (errno >= 0 || !Number.isSafeInteger(errno)) throw outOfRange('err', 'a negative integer', errno);
  return describeErrno(errno);
}

/** @param {number} errno @param {string} syscall @param {string} [detail] */
function _errnoException(errno, syscall, detail) {
  describe(errno);
  return syscallError(errno, syscall, detail);
}

/** @param {number} errno @param {string} syscall @param {string} [address] @param {number} [port] @param {string} [local] */
function _exceptionWithHostPort(errno, syscall, address, port, local) {
  const place = port && port > 0 ? `${address}:${port}` : address;
  const error = _errnoException(errno, syscall, [place, local && `- Local (${local})`].filter(Boolean).join(' '));
  return Object.assign(error, { address }, port && { port });
}

/** @param {string} signal */
function convertProcessSignalToExitCode(signal) {
  const { signals } = require('os').constants;
  validate.validateOneOf(signal, 'signalCode', Object.keys(signals));
  return 128 + signals[signal];
}

/** @param {any} [count] @param {any} [options] */
function getCallSites(count = 10, options = undefined) {
  if (options === undefined && typeof count === 'object') [count, options] = [10, count];
  if (options !== undefined) validate.validateObject(options, 'options');
  if (options?.sourceMap !== undefined) validate.validateBoolean(options.sourceMap, 'options.sourceMap');
  validate.validateInteger(count, 'frameCount', 1, MOST_CALL_SITES);
  const { ErrorConstructor } = require('../../runtime/stacks.js');
  const { prepareStackTrace, stackTraceLimit } = ErrorConstructor;
  /** @type {{ stack?: any[] }} */
  const holder = {};
  try {
    Object.assign(ErrorConstructor, {
      prepareStackTrace: (/** @type {unknown} */ _, /** @type {unknown} */ sites) => sites,
      stackTraceLimit: count,
    });
    ErrorConstructor.captureStackTrace(holder, getCallSites);
    return holder.stack?.map((site) => ({
      __proto__: null,
      functionName: site.getFunctionName() ?? '',
      // The engine gives scripts no number that we can see.
      scriptId: site.getFileName() ?? '',
      scriptName: site.getFileName() ?? '',
      lineNumber: site.getLineNumber() ?? 0,
      columnNumber: site.getColumnNumber() ?? 0,
      column: site.getColumnNumber() ?? 0,
    }));
  } finally {
    Object.assign(ErrorConstructor, { prepareStackTrace, stackTraceLimit });
  }
}

/** @param {string} content */
function parseEnv(content) {
  validate.validateString(content, 'content');
  /** @type {[string, string][]} */
  const entries = binding('env_file').parse(content);
  return Object.setPrototypeOf(Object.fromEntries(entries.sort(([a], [b]) => (a < b ? -1 : Number(a > b)))), null);
}

/** @param {Promise<unknown>} promise */
function markPromiseAsHandled(promise) {
  if (!require('./types.js').isPromise(promise))
    throw require('../../runtime/errors.js').invalidArgType('promise', 'Promise', promise);
  Promise.prototype.then.call(promise, undefined, () => {});
}

module.exports = {
  _errnoException,
  _exceptionWithHostPort,
  convertProcessSignalToExitCode,
  getCallSites,
  getSystemErrorMap: () => new Map(systemErrorMap()),
  getSystemErrorMessage: (/** @type {number} */ errno) => describe(errno)[1],
  getSystemErrorName: (/** @type {number} */ errno) => describe(errno)[0],
  markPromiseAsHandled,
  parseEnv,
};
