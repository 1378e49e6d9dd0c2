// What an emitter does when something is wrong: too many listeners, an error nobody hears, a listener that rejects.
'use strict';
const { nextTick } = require('../../runtime/dispatch.js');
const { codedError } = require('../../runtime/errors.js');
const { captureRejectionSymbol, kCapture } = require('events');

/** @type {(value: unknown, options?: object) => string} */
const inspect = (value, options) => require('util').inspect(value, options);

/** @param {string} message @param {object} fields */
const warn = (message, fields) => void require('process').emitWarning(Object.assign(new Error(message), fields));

/** @param {boolean} isTarget @param {object} source @param {string | symbol} type @param {number} count @param {number} limit */
function warnOfLeak(isTarget, source, type, count, limit) {
  const [kind, key, setter] = isTarget ? ['EventTarget', 'target', 'events'] : ['EventEmitter', 'emitter', 'emitter'];
  warn(
    `Possible ${kind} memory leak detected. ${count} ${String(type)} listeners added to ${inspect(source, { depth: -1 })}. ` +
      `MaxListeners is ${limit}. Use ${setter}.setMaxListeners() to increase limit`,
    { name: 'MaxListenersExceededWarning', [key]: source, type, count },
  );
}

/** @param {object} target @param {string} type @param {unknown} listener */
function warnOfNullListener(target, type, listener) {
  warn(`addEventListener called with ${listener} which has no effect.`, {
    name: 'AddEventListenerArgumentTypeWarning',
    target,
    type,
  });
}

/** @param {unknown} value @returns {Error} What emit('error', value) throws when it has no listener. */
function unhandled(value) {
  if (value instanceof Error) return value;
  let text;
  try {
    text = inspect(value);
  } catch {
    text = value;
  }
  return Object.assign(codedError(Error, 'ERR_UNHANDLED_ERROR', `Unhandled error. (${text})`), { context: value });
}

/** @param {any} emitter @param {unknown} error @param {string | symbol} name @param {unknown[]} args */
function reportRejection(emitter, error, name, args) {
  if (typeof emitter[captureRejectionSymbol] === 'function') {
    emitter[captureRejectionSymbol](error, name, ...args);
    return;
  }
  // An 'error' listener that rejects as well must not come back here.
  const captured = emitter[kCapture];
  emitter[kCapture] = false;
  try {
    emitter.emit('error', error);
  } finally {
    emitter[kCapture] = captured;
  }
}

/** @param {any} emitter @param {any} result What a listener returned. @param {string | symbol} name @param {unknown[]} args */
function captureRejection(emitter, result, name, args) {
  try {
    const then = result?.then;
    if (typeof then !== 'function') return;
    then.call(result, undefined, (/** @type {unknown} */ error) => nextTick(reportRejection, emitter, error, name, args));
  } catch (error) {
    emitter.emit('error', error);
  }
}

module.exports = { captureRejection, unhandled, warnOfLeak, warnOfNullListener };
