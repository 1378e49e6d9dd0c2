// Learning that a stream of any kind is over, and making it so.
'use strict';
const { frame, inCurrentContext, nextTick } = require('../../runtime/dispatch.js');
const { validateAbortSignal, validateFunction, validateObject } = require('../../runtime/validate.js');
const status = require('./status.js');

const faults = () => require('./faults.js');
const kWebEnding = Symbol.for('nodejs.webstream.isClosedPromise');
const kWebFail = Symbol.for('nodejs.webstream.controllerErrorFunction');

/** @typedef {(error?: unknown) => void} Report */

/** @param {any} stream Whether 'close' is sure to follow its end. */
function closesItself(stream) {
  const side = status.eitherSide(stream);
  return side
    ? Boolean(side.autoDestroy && side.emitClose && side.closed === false)
    : status.isOutgoingMessage(stream) && !stream.abort;
}

/** @param {any} stream @param {any} options @param {Report} report @returns {() => void} What stops watching. */
function watch(stream, options, report) {
  const { _readableState: reading, _writableState: writing } = stream;
  const [hasReading, hasWriting] = [status.hasReadingSide(stream), status.hasWritingSide(stream)];
  const awaitsEnd = options.readable ?? hasReading;
  const awaitsFinish = options.writable ?? hasWriting;
  let awaitsClose = closesItself(stream) && awaitsEnd === hasReading && awaitsFinish === hasWriting;
  let ended = status.hasEnded(stream, false);
  let finished = status.hasFinished(stream, false);

  /** @param {boolean} isOtherDone @param {boolean} isOtherOpen */
  function onSideDone(isOtherDone, isOtherOpen) {
    // One that was destroyed by other means than its own destroy() may never emit 'close'.
    if (stream.destroyed) awaitsClose = false;
    if (isOtherDone && (!awaitsClose || isOtherOpen)) report();
  }
  function onEnd() {
    ended = true;
    onSideDone(!awaitsFinish || Boolean(finished), stream.writable && !awaitsFinish);
  }
  function onFinish() {
    finished = true;
    onSideDone(!awaitsEnd || Boolean(ended), stream.readable && !awaitsEnd);
  }
  const failure = () => [writing?.errored, reading?.errored].find((error) => error && error !== true);
  function onClose() {
    const isCutShort =
      (awaitsEnd && !ended && hasReading && typeof stream.resume === 'function' && !status.hasEnded(stream, false)) ||
      (awaitsFinish && !finished && !status.hasFinished(stream, false));
    report(failure() ?? (isCutShort ? faults().prematureClose() : undefined));
  }
  const onLegacyEnd = () => stream.writable || onFinish();

  /** @type {[emitter: any, name: string, listener: Function][]} */
  const links = [];
  /** @param {string} name @param {Function} listener */
  function hear(name, listener, emitter = stream) {
    links.push([emitter, name, listener]);
    emitter.on(name, listener);
  }
  if (status.isClientRequest(stream)) {
    hear('complete', onFinish);
    if (!awaitsClose) hear('abort', onClose);
    const hearRequest = () => hear('finish', onFinish, stream.req);
    if (stream.req) hearRequest();
    else hear('request', hearRequest);
  } else if (awaitsFinish && !writing) {
    hear('end', onLegacyEnd);
    hear('close', onLegacyEnd);
  }
  if (!awaitsClose && typeof stream.aborted === 'boolean') hear('aborted', onClose);
  hear('end', onEnd);
  hear('finish', onFinish);
  if (options.error !== false) hear('error', report);
  hear('close', onClose);

  const isIdle = () => {
    if (reading && stream.req && stream.aborted) return true;
    const isDoneWriting = (finished || status.isWritable(stream) === false) && !writing?.pendingcb;
    if (!awaitsEnd && (!awaitsClose || status.isReadable(stream)) && isDoneWriting) return true;
    return !awaitsFinish && (!awaitsClose || status.isWritable(stream)) && (ended || status.isReadable(stream) === false);
  };
  if (status.isClosed(stream)) nextTick(onClose);
  else if (writing?.errorEmitted || reading?.errorEmitted ? !awaitsClose : isIdle()) nextTick(() => report(failure()));

  return () => links.forEach(([emitter, name, listener]) => emitter.removeListener(name, listener));
}

/** @param {any} stream @param {Report} report */
function watchWeb(stream, report) {
  stream[kWebEnding].promise.then(
    () => nextTick(report),
    (/** @type {unknown} */ error) => nextTick(report, error),
  );
  return () => {};
}

/** @param {any} stream @param {any} options @param {any} [callback] @returns {() => void} What removes the listeners. */
function finished(stream, options, callback) {
  if (arguments.length === 2) [options, callback] = [{}, options];
  validateObject((options ??= {}), 'options');
  validateFunction(callback, 'callback');
  const { signal } = options;
  validateAbortSignal(signal, 'options.signal');
  const isWeb = status.isWebReadable(stream) || status.isWebWritable(stream);
  if (!isWeb && !status.isNodeStream(stream)) throw faults().notAStream(stream);

  let waiting = frame.context === undefined ? callback : inCurrentContext(callback);
  /** @type {any} */
  let abortListener;
  /** @type {Report} */
  function report(error) {
    const notify = waiting;
    waiting = undefined;
    abortListener?.[Symbol.dispose]();
    if (error === undefined) notify?.call(stream);
    else notify?.call(stream, error);
  }
  const stopWatching = isWeb ? watchWeb(stream, report) : watch(stream, options, report);
  function onAbort() {
    stopWatching();
    report(faults().aborted(signal));
  }
  if (signal && (isWeb || !status.isClosed(stream))) {
    if (signal.aborted) nextTick(onAbort);
    else abortListener = require('events').addAbortListener(signal, onAbort);
  }
  return () => {
    waiting = undefined;
    abortListener?.[Symbol.dispose]();
    stopWatching();
  };
}
Object.defineProperty(finished, Symbol.for('nodejs.util.promisify.custom'), {
  enumerable: true,
  get: () => require('./promises.js').finished,
});

/** Ends a stream by whatever means it offers. @param {any} stream @param {unknown} [error] */
function destroy(stream, error) {
  if (!stream || status.isDestroyed(stream)) return;
  if (!error && (status.isReadable(stream) || status.isWritable(stream) || !status.isNodeStream(stream)))
    error = faults().aborted();
  if (status.isServerRequest(stream)) {
    // The response still needs the socket.
    stream.socket = null;
    stream.destroy(error);
  } else if (status.isClientRequest(stream)) {
    stream.abort();
  } else if (status.isClientRequest(stream.req)) {
    stream.req.abort();
  } else if (typeof stream.destroy === 'function') {
    stream.destroy(error);
  } else if (typeof stream.close === 'function') {
    stream.close();
  } else {
    nextTick(() => {
      if (error) stream.emit('error', error);
      nextTick(() => stream.emit('close'));
    });
  }
  if (!stream.destroyed) stream[Symbol.for('nodejs.stream.destroyed')] = true;
}

/** @param {any} signal @param {any} stream */
function addAbortSignal(signal, stream) {
  validateAbortSignal(signal ?? null, 'signal');
  if (!status.isNodeStream(stream) && !status.isWebStream(stream)) throw faults().notAStream(stream);
  const onAbort = () => stream[status.isNodeStream(stream) ? 'destroy' : kWebFail](faults().aborted(signal));
  if (signal.aborted) onAbort();
  else finished(stream, require('events').addAbortListener(signal, onAbort)[Symbol.dispose]);
  return stream;
}

module.exports = { addAbortSignal, destroy, finished };
