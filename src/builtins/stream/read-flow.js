// How chunks move through the reading side: in by push(), out by read() and 'data', and when the source is asked for more.
'use strict';
const { Buffer } = require('buffer');
const { nextTick } = require('../../runtime/dispatch.js');
const { asBuffer } = require('./base.js');
const { store, take } = require('./read-state.js');
const { fail } = require('./side.js');

const faults = () => require('./faults.js');
const LARGEST_READ = 2 ** 30;

/** @param {any} state */
const hasRoom = (state) => !state.ended && (state.length < state.highWaterMark || state.length === 0);

/**
 * push() and unshift().
 * @param {any} stream @param {any} chunk @param {any} encoding @param {boolean} atFront
 * @returns {boolean} Whether the source should go on.
 */
function accept(stream, chunk, encoding, atFront) {
  const state = stream._readableState;
  if (chunk === null) return acceptEnd(stream, state);
  let isDecoded = Boolean(encoding);
  if (!state.objectMode) {
    isDecoded = false;
    if (typeof chunk === 'string') {
      encoding ||= state.defaultEncoding;
      isDecoded = encoding === state.encoding;
      if (!isDecoded) chunk = Buffer.from(chunk, encoding);
      if (!isDecoded && atFront && state.encoding) chunk = chunk.toString(state.encoding);
    } else if (!(chunk instanceof Buffer) && chunk !== undefined) {
      if (!ArrayBuffer.isView(chunk)) return refuse(stream, faults().badChunk(chunk));
      chunk = asBuffer(chunk);
    }
    if (chunk === undefined || chunk.length === 0) return acceptNothing(stream, state, atFront);
  }
  if (atFront ? state.endEmitted : state.ended)
    return refuse(stream, atFront ? faults().unshiftAfterEnd() : faults().pushAfterEnd());
  if (state.destroyed || state.errored) return false;
  if (!atFront) {
    state.reading = false;
    if (state.decoder && !isDecoded) {
      chunk = state.decoder.write(chunk);
      if (chunk === '' && !state.objectMode) return acceptNothing(stream, state, false);
    }
  }
  if (state.flowing && state.length === 0 && !state.sync && stream._events?.data !== undefined) {
    emitData(stream, state, chunk);
  } else {
    store(state, chunk, atFront);
    if (state.needReadable) announce(stream, state);
  }
  readAheadSoon(stream, state);
  return hasRoom(state);
}

/** @param {any} stream @param {Error} error */
function refuse(stream, error) {
  fail(stream, error);
  return false;
}

/** @param {any} stream @param {any} state @param {boolean} atFront */
function acceptNothing(stream, state, atFront) {
  if (!atFront) {
    state.reading = false;
    readAheadSoon(stream, state);
  }
  return hasRoom(state);
}

/** @param {any} stream @param {any} state */
function acceptEnd(stream, state) {
  state.reading = false;
  if (state.ended) return false;
  const rest = state.decoder?.end();
  if (rest) store(state, rest, false);
  state.ended = true;
  if (state.sync) {
    announce(stream, state);
  } else {
    state.needReadable = false;
    state.emittedReadable = true;
    emitReadable(stream);
  }
  return false;
}

/** @param {any} state */
function forgetFullWriters(state) {
  if (state.multiAwaitDrain) state.awaitDrainWriters.clear();
  else state.awaitDrainWriters = null;
}

/** @param {any} stream @param {any} state @param {unknown} chunk */
function emitData(stream, state, chunk) {
  if (state.awaitDrainWriters !== null) forgetFullWriters(state);
  state.dataEmitted = true;
  stream.emit('data', chunk);
}

/** Schedules 'readable', once for any number of pushes. @param {any} stream @param {any} state */
function announce(stream, state) {
  state.needReadable = false;
  if (state.emittedReadable) return;
  state.emittedReadable = true;
  nextTick(emitReadable, stream);
}

/** @param {any} stream */
function emitReadable(stream) {
  const state = stream._readableState;
  if (!state.destroyed && !state.errored && (state.length > 0 || state.ended)) {
    stream.emit('readable');
    state.emittedReadable = false;
  }
  if (!state.flowing && !state.ended && state.length <= state.highWaterMark) state.needReadable = true;
  flow(stream, state);
}

/** @param {any} stream @param {any} state */
function flow(stream, state) {
  while (state.flowing && stream.read() !== null);
}

/** @param {any} stream @param {any} state */
function readAheadSoon(stream, state) {
  if (state.readingMore || state.reading || !state.constructed) return;
  state.readingMore = true;
  nextTick(readAhead, stream);
}

/** Fills the buffer for as long as the source answers at once. @param {any} stream */
function readAhead(stream) {
  const state = stream._readableState;
  let before = -1;
  while (state.length !== before && !state.ended && !state.reading) {
    before = state.length;
    if (before < state.highWaterMark || (state.flowing && before === 0)) stream.read(0);
  }
  state.readingMore = false;
}

/** @param {any} state @param {number} size NaN if any will do. @returns {number} How much a read can have now. */
function available(state, size) {
  if (size <= 0 || state.length === 0) return 0;
  if (state.objectMode) return 1;
  if (size !== size) return state.decoder && !state.flowing ? state.length : state.buffer[state.bufferIndex].length;
  return size <= state.length ? size : state.ended ? state.length : 0;
}

/** @param {any} state @param {number} size */
function raiseHighWaterMark(state, size) {
  if (size > LARGEST_READ) throw require('../../runtime/errors.js').outOfRange('size', '<= 1GiB', size);
  state.highWaterMark = size === 1 ? 1 : 2 ** (32 - Math.clz32(size - 1));
}

/** @param {any} stream @param {any} state */
function askSource(stream, state) {
  state.reading = state.sync = true;
  if (state.length === 0) state.needReadable = true;
  try {
    stream._read(state.highWaterMark);
  } catch (error) {
    fail(stream, error);
  }
  state.sync = false;
}

/** @param {any} stream @param {any} wanted */
function read(stream, wanted) {
  const state = stream._readableState;
  const size = wanted === undefined ? NaN : Number.isInteger(wanted) ? wanted : Number.parseInt(wanted, 10);
  if (size > state.highWaterMark) raiseHighWaterMark(state, size);
  if (size !== 0) {
    state.emittedReadable = false;
  } else if (state.needReadable && !hasRoom(state)) {
    if (state.length === 0) endSoon(stream, state);
    else announce(stream, state);
    return null;
  }

  let amount = available(state, size);
  if (amount === 0 && state.ended) {
    if (state.length === 0) endSoon(stream, state);
    return null;
  }
  const wantsMore = state.needReadable || state.length === 0 || state.length - amount < state.highWaterMark;
  if (wantsMore && !state.ended && !state.reading && !state.destroyed && !state.errored && state.constructed) {
    askSource(stream, state);
    if (!state.reading) amount = available(state, size);
  }

  const chunk = amount > 0 ? take(amount, state) : null;
  if (chunk !== null) state.length -= amount;
  else if (state.length <= state.highWaterMark) state.needReadable = true;
  if (state.length === 0) {
    if (!state.ended) state.needReadable = true;
    else if (size !== (chunk === null ? 0 : amount)) endSoon(stream, state);
  }
  if (chunk !== null && !state.errorEmitted && !state.closeEmitted) emitData(stream, state, chunk);
  return chunk;
}

/** @param {any} stream @param {any} state */
function endSoon(stream, state) {
  if (!state.endEmitted) nextTick(emitEnd, stream);
}

/** @param {any} stream */
function emitEnd(stream) {
  const state = stream._readableState;
  // Something may have been put back meanwhile.
  if (state.errored || state.closeEmitted || state.endEmitted || state.length > 0) return;
  state.endEmitted = true;
  stream.emit('end');
  const writing = stream._writableState;
  if (stream.allowHalfOpen === false && stream.writable) nextTick(endOtherSide, stream);
  else if (state.autoDestroy && (!writing || (writing.autoDestroy && (writing.finished || writing.writable === false))))
    stream.destroy();
}

/** @param {any} stream */
function endOtherSide(stream) {
  if (stream.writable && !stream.writableEnded && !stream.destroyed) stream.end();
}

/** @param {any} stream */
function startFlowing(stream) {
  const state = stream._readableState;
  if (!state.reading) stream.read(0);
  state.resumeScheduled = false;
  stream.emit('resume');
  flow(stream, state);
  if (state.flowing && !state.reading) stream.read(0);
}

module.exports = { accept, announce, read, readAheadSoon, startFlowing };
