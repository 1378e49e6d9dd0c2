// Promises that were rejected with no handler. The engine tells of them after each drain of microtasks; they are reported
// once the ticks have run too, unless a handler has come by then.
'use strict';
const { frame, state } = require('../../runtime/dispatch.js');
const { optionValues } = require('../../runtime/settings.js');
const { adoptError } = require('../../runtime/stacks.js');
const process = require('process');
const { isHandled } = binding('microtasks');

// Where the engine's own flag can be read, a mere look at `constructor` is not taken for a handler.
const sample = new Promise(() => {});
const wasHandled = isHandled(sample);
sample.then();
const seesHandlers = wasHandled === false && isHandled(sample) === true;

const mode = optionValues('--unhandled-rejections').at(-1) ?? 'throw';

/** @typedef {{ promise: Promise<unknown>, reason: unknown, touched: boolean, id: number }} Rejection `id` is 0 until reported. */

/** @type {Rejection[]} */
let unreported = [];
/** @type {Rejection[]} Reported, and then given a handler. */
let handledLate = [];
let lastId = 0;

/**
 * The engine does not say when a handler is attached, but both `then` and `await` read the promise's constructor.
 * @param {Rejection} rejection
 */
function watchForHandler(rejection) {
  const { promise } = rejection;
  const { constructor } = promise;
  Reflect.defineProperty(promise, 'constructor', {
    configurable: true,
    get() {
      if (rejection.id !== 0 && !rejection.touched) {
        handledLate.push(rejection);
        state.reportRejections = reportRejections;
      }
      rejection.touched = true;
      return constructor;
    },
  });
}

/** @param {Rejection} rejection */
function hasHandler(rejection) {
  return (rejection.touched = seesHandlers ? isHandled(rejection.promise) : rejection.touched);
}

/** @param {Promise<unknown>} promise @param {unknown} reason */
function onRejection(promise, reason) {
  const rejection = { promise, reason, touched: false, id: 0 };
  watchForHandler(rejection);
  unreported.push(rejection);
  state.reportRejections = reportRejections;
}

/** @param {any} reason */
const looksLikeError = (reason) => typeof reason === 'object' && reason !== null && Object.hasOwn(reason, 'stack');

/** @param {unknown} reason */
const describe = (reason) => (typeof reason === 'string' ? reason : require('util').inspect(reason));

/** @param {unknown} reason */
function asError(reason) {
  if (looksLikeError(reason)) return reason;
  const message =
    'This error originated either by throwing inside of an async function without a catch block, or by rejecting a promise ' +
    `which was not handled with .catch(). The promise rejected with the reason "${describe(reason)}".`;
  return Object.assign(new Error(message), { code: 'ERR_UNHANDLED_REJECTION', name: 'UnhandledPromiseRejection' });
}

/** @param {Rejection} rejection */
function warn({ reason, id }) {
  const type = 'UnhandledPromiseRejectionWarning';
  process.emitWarning(String(looksLikeError(reason) ? /** @type {Error} */ (reason).stack : describe(reason)), type);
  process.emitWarning(
    `Unhandled promise rejection. Run with --unhandled-rejections=strict to exit on one. (rejection id: ${id})`,
    type,
  );
}

/** @param {Rejection} rejection */
function reportUnhandled(rejection) {
  rejection.id = ++lastId;
  const reason = adoptError(rejection.reason);
  if (mode === 'strict') state.onUncaught(asError(reason), true);
  const heard = process.emit('unhandledRejection', reason, rejection.promise);
  if (mode === 'none' || (heard && mode !== 'warn')) return;
  if (mode === 'throw') return state.onUncaught(asError(reason), true);
  warn(rejection);
  if (mode === 'warn-with-error-code') process.exitCode = 1;
}

/** @param {Rejection} rejection */
function reportHandled({ promise, id }) {
  if (process.emit('rejectionHandled', promise)) return;
  process.emitWarning(`Promise rejection was handled asynchronously (rejection id: ${id})`, 'PromiseRejectionHandledWarning');
}

/** @param {(rejection: Rejection) => void} report @param {Rejection} rejection */
function attempt(report, rejection) {
  frame.context = undefined;
  try {
    report(rejection);
  } catch (error) {
    state.onUncaught(error);
  }
}

function reportRejections() {
  const [late, waiting] = [handledLate, unreported];
  handledLate = [];
  unreported = [];
  state.reportRejections = undefined;
  for (const rejection of late) if (hasHandler(rejection)) attempt(reportHandled, rejection);
  for (const rejection of waiting) if (!hasHandler(rejection)) attempt(reportUnhandled, rejection);
  return true;
}

module.exports = { onRejection };
