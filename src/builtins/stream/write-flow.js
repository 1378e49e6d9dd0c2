// How chunks move through the writing side: one _write at a time, the rest queued, and then _final and 'finish'.
'use strict';
const { Buffer } = require('buffer');
const { nextTick } = require('../../runtime/dispatch.js');
const { asBuffer } = require('./base.js');
const { NO_OPTIONS, checkEncoding, fail, highWaterMarkOf, noteError } = require('./side.js');

const faults = () => require('./faults.js');
const noop = () => {};

/** @typedef {{ chunk: any, encoding: string, callback: Function }} Write */

/** @this {any} @param {any} options @param {unknown} stream @param {boolean} [isDuplex] */
function WritableState(options, stream, isDuplex) {
  options ??= NO_OPTIONS;
  const objectMode = Boolean(options.objectMode || (isDuplex && options.writableObjectMode));
  this.objectMode = objectMode;
  this.highWaterMark = highWaterMarkOf(options, objectMode, isDuplex ? 'writableHighWaterMark' : undefined);
  this.decodeStrings = options.decodeStrings !== false;
  this.defaultEncoding = checkEncoding(options.defaultEncoding ?? 'utf8');
  /** @type {Write[]} */
  this.buffered = [];
  this.bufferedIndex = 0;
  this.bufferProcessing = false;
  this.length = 0;
  this.corked = 0;
  this.needDrain = false;
  this.writing = false;
  /** Inside _write or _final: a program's callback must not run yet. */
  this.sync = true;
  this.writelen = 0;
  this.writecb = null;
  this.onwrite = (/** @type {unknown} */ error) => onWritten(stream, error);
  /** Writes that ended at once and share a callback also share a tick. */
  this.afterWriteTickInfo = null;
  /** Callbacks that have yet to run. */
  this.pendingcb = 0;
  /** @type {Function[] | null} Those given to end(). */
  this.endCallbacks = null;
  this.ending = false;
  this.ended = false;
  this.finalCalled = false;
  this.prefinished = false;
  this.finished = false;

  // As in ReadableState. The engine makes room only for the fields that it sees set in the constructor itself.
  this.constructed = true;
  this.emitClose = options.emitClose !== false;
  this.autoDestroy = options.autoDestroy !== false;
  this.destroyed = false;
  this.errored = null;
  this.errorEmitted = false;
  this.closed = false;
  this.closeEmitted = false;
}
/** @this {any} */
WritableState.prototype.getBuffer = function getBuffer() {
  return this.buffered.slice(this.bufferedIndex);
};
Object.defineProperty(WritableState.prototype, 'bufferedRequestCount', {
  get() {
    return this.buffered.length - this.bufferedIndex;
  },
});

/**
 * @param {any} stream @param {any} chunk @param {any} encoding @param {any} callback
 * @returns {boolean | Error} Whether there is room for more, or why the chunk was refused.
 */
function write(stream, chunk, encoding, callback) {
  const state = stream._writableState;
  if (typeof callback !== 'function') callback = noop;
  if (chunk === null) throw faults().nullValue();
  if (!state.objectMode) {
    if (encoding && encoding !== 'buffer') checkEncoding(encoding);
    if (typeof chunk !== 'string') {
      if (!(chunk instanceof Buffer) && !ArrayBuffer.isView(chunk)) throw faults().badChunk(chunk);
      if (!(chunk instanceof Buffer)) chunk = asBuffer(chunk);
      encoding = 'buffer';
    } else if (state.decodeStrings) {
      chunk = Buffer.from(chunk, encoding || state.defaultEncoding);
      encoding = 'buffer';
    } else {
      encoding ||= state.defaultEncoding;
    }
  }
  if (state.ending || state.destroyed) {
    const error = state.ending ? faults().writeAfterEnd() : faults().destroyed('write');
    nextTick(callback, error);
    fail(stream, error, true);
    return error;
  }

  const size = state.objectMode ? 1 : chunk.length;
  state.length += size;
  state.pendingcb++;
  if (state.writing || state.corked > 0 || state.errored || !state.constructed)
    state.buffered.push({ chunk, encoding, callback });
  else send(stream, state, size, chunk, encoding, callback);
  const hasRoom = state.length < state.highWaterMark || state.length === 0;
  if (!hasRoom) state.needDrain = true;
  return hasRoom && !state.errored && !state.destroyed;
}

/** @param {any} state @param {number} size @param {Function} callback */
function beginWrite(state, size, callback) {
  state.writelen = size;
  state.writecb = callback;
  state.writing = state.sync = true;
}

/** @param {any} stream @param {any} state @param {number} size @param {any} chunk @param {string} encoding @param {Function} callback */
function send(stream, state, size, chunk, encoding, callback) {
  beginWrite(state, size, callback);
  if (state.destroyed) state.onwrite(faults().destroyed('write'));
  else stream._write(chunk, encoding, state.onwrite);
  state.sync = false;
}

/** @param {any} stream @param {any} state */
function sendTogether(stream, state) {
  /** @type {Write[]} */
  const writes = takeQueue(state);
  const callbacks = writes.map(({ callback }) => callback).filter((callback) => callback !== noop);
  state.pendingcb -= writes.length - 1;
  beginWrite(state, state.length, callbacks.length === 0 ? noop : (/** @type {unknown} */ error) => callAll(callbacks, error));
  stream._writev(Object.assign(writes, { allBuffers: writes.every(({ encoding }) => encoding === 'buffer') }), state.onwrite);
  state.sync = false;
}

/** @param {Function[] | null} callbacks @param {unknown} error */
function callAll(callbacks, error) {
  if (callbacks !== null) for (const callback of callbacks) callback(error);
}

/** @param {any} state @returns {Write[]} */
function takeQueue(state) {
  const writes = state.bufferedIndex === 0 ? state.buffered : state.buffered.slice(state.bufferedIndex);
  state.buffered = [];
  state.bufferedIndex = 0;
  return writes;
}

/** @param {any} state @returns {Function[] | null} */
function takeEndCallbacks(state) {
  const { endCallbacks } = state;
  state.endCallbacks = null;
  return endCallbacks;
}

/** @param {any} stream @param {any} state */
function sendQueued(stream, state) {
  const count = state.buffered.length - state.bufferedIndex;
  if (count === 0 || state.corked > 0 || state.bufferProcessing || state.destroyed || !state.constructed) return;
  state.bufferProcessing = true;
  if (count > 1 && stream._writev) sendTogether(stream, state);
  while (state.bufferedIndex < state.buffered.length && !state.writing) {
    const { chunk, encoding, callback } = state.buffered[state.bufferedIndex];
    state.buffered[state.bufferedIndex++] = null;
    send(stream, state, state.objectMode ? 1 : chunk.length, chunk, encoding, callback);
  }
  if (state.bufferedIndex === state.buffered.length) state.buffered.length = state.bufferedIndex = 0;
  else if (state.bufferedIndex * 2 > state.buffered.length) state.buffered = takeQueue(state);
  state.bufferProcessing = false;
}

/** What _write calls back. @param {any} stream @param {unknown} error */
function onWritten(stream, error) {
  const state = stream._writableState;
  if (!state.writing) return fail(stream, faults().calledTwice());
  const { sync, writecb: callback } = state;
  state.writing = false;
  state.writecb = null;
  state.length -= state.writelen;
  state.writelen = 0;
  if (error) {
    noteError(stream, error);
    return sync ? nextTick(afterFailure, stream, error, callback) : afterFailure(stream, error, callback);
  }
  if (state.buffered.length > 0) sendQueued(stream, state);
  if (!sync) return afterWrites(stream, 1, callback);

  if (state.afterWriteTickInfo?.callback === callback) {
    state.afterWriteTickInfo.count++;
  } else if (callback !== noop || state.destroyed || (state.needDrain && state.length === 0)) {
    state.afterWriteTickInfo = { count: 1, callback };
    nextTick(afterSyncWrites, stream, state.afterWriteTickInfo);
  } else {
    state.pendingcb--;
    if (state.ending) finishIfDone(stream, state, true);
  }
  return undefined;
}

/** @param {any} stream @param {{ count: number, callback: Function }} batch */
function afterSyncWrites(stream, { count, callback }) {
  stream._writableState.afterWriteTickInfo = null;
  afterWrites(stream, count, callback);
}

/** @param {any} stream @param {number} count @param {Function} callback */
function afterWrites(stream, count, callback) {
  const state = stream._writableState;
  if (state.needDrain && state.length === 0 && !state.ending && !state.destroyed) {
    state.needDrain = false;
    stream.emit('drain');
  }
  for (; count > 0; count--) {
    state.pendingcb--;
    callback(state.errored ?? null);
  }
  if (state.destroyed) failQueued(state);
  if (state.ending) finishIfDone(stream, state, true);
}

/** @param {any} stream @param {unknown} error @param {Function} callback */
function afterFailure(stream, error, callback) {
  stream._writableState.pendingcb--;
  callback(error);
  failQueued(stream._writableState);
  fail(stream, error);
}

/** Tells those who wait that their writes will not be made. @param {any} state */
function failQueued(state) {
  if (state.writing) return;
  for (const { chunk, callback } of takeQueue(state)) {
    state.length -= state.objectMode ? 1 : chunk.length;
    callback(state.errored ?? faults().destroyed('write'));
  }
  for (const callback of takeEndCallbacks(state) ?? []) callback(state.errored ?? faults().destroyed('end'));
}

/** @param {any} state */
function isReadyToFinish(state) {
  if (!state.ending || !state.constructed || state.finished || state.writing || state.length > 0 || state.buffered.length > 0)
    return false;
  return !state.destroyed && !state.errored && !state.errorEmitted && !state.closeEmitted;
}

/** @param {any} stream @param {any} state */
function callFinal(stream, state) {
  let isDone = false;
  /** @param {unknown} [error] */
  function onFinal(error) {
    if (isDone) return fail(stream, error ?? faults().calledTwice());
    isDone = true;
    state.pendingcb--;
    if (error) {
      callAll(takeEndCallbacks(state), error);
      fail(stream, error, state.sync);
    } else if (isReadyToFinish(state)) {
      state.prefinished = true;
      stream.emit('prefinish');
      state.pendingcb++;
      nextTick(finish, stream, state);
    }
    return undefined;
  }
  state.sync = true;
  state.pendingcb++;
  try {
    stream._final(onFinal);
  } catch (error) {
    onFinal(error);
  }
  state.sync = false;
}

/** @param {any} stream @param {any} state @param {boolean} later Whether 'finish' must wait for a tick. */
function finishIfDone(stream, state, later) {
  if (!isReadyToFinish(state)) return;
  if (!state.prefinished && !state.finalCalled) {
    state.finalCalled = true;
    state.prefinished = typeof stream._final !== 'function';
    if (state.prefinished) stream.emit('prefinish');
    else callFinal(stream, state);
  }
  if (state.pendingcb > 0) return;
  state.pendingcb++;
  if (later) nextTick(finishUnlessFailed, stream, state);
  else finishUnlessFailed(stream, state);
}

/** @param {any} stream @param {any} state */
function finishUnlessFailed(stream, state) {
  if (isReadyToFinish(state)) finish(stream, state);
  else state.pendingcb--;
}

/** @param {any} stream @param {any} state */
function finish(stream, state) {
  state.pendingcb--;
  state.finished = true;
  callAll(takeEndCallbacks(state), null);
  stream.emit('finish');
  const reading = stream._readableState;
  if (state.autoDestroy && (!reading || (reading.autoDestroy && (reading.endEmitted || reading.readable === false))))
    stream.destroy();
}

module.exports = { WritableState, failQueued, finishIfDone, sendQueued, write };
