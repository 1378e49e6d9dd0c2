// The reading side of a stream, as data: its flags, and the chunks that wait to be read.
'use strict';
const { Buffer } = require('buffer');
const { NO_OPTIONS, checkEncoding, highWaterMarkOf } = require('./side.js');

// Taken chunks are cut off the front of the buffer in bulk.
const MOST_TAKEN_SLOTS = 1024;

/** @this {any} @param {any} options @param {unknown} [_stream] @param {boolean} [isDuplex] */
function ReadableState(options, _stream, isDuplex) {
  options ??= NO_OPTIONS;
  const objectMode = Boolean(options.objectMode || (isDuplex && options.readableObjectMode));
  this.objectMode = objectMode;
  this.highWaterMark = highWaterMarkOf(options, objectMode, isDuplex ? 'readableHighWaterMark' : undefined);
  this.buffer = [];
  this.bufferIndex = 0;
  this.length = 0;
  /** @type {object[]} */
  this.pipes = [];
  /** The destinations that are full: null, one, or a Set once there have been several pipes. */
  this.awaitDrainWriters = null;
  this.multiAwaitDrain = false;
  /** Null until something starts or stops the flow. */
  this.flowing = null;
  this.paused = false;
  this.resumeScheduled = false;
  /** _read has been called and has not pushed yet. */
  this.reading = false;
  /** Inside _read, or before the first: what is pushed now must not be emitted at once. */
  this.sync = true;
  this.readingMore = false;
  this.needReadable = false;
  this.emittedReadable = false;
  this.readableListening = false;
  this.dataEmitted = false;
  this.ended = false;
  this.endEmitted = false;

  this.constructed = true;
  this.emitClose = options.emitClose !== false;
  this.autoDestroy = options.autoDestroy !== false;
  this.destroyed = false;
  this.errored = null;
  this.errorEmitted = false;
  this.closed = false;
  this.closeEmitted = false;

  this.defaultEncoding = checkEncoding(options.defaultEncoding ?? 'utf8');
  this.decoder = options.encoding ? new (require('string_decoder').StringDecoder)(options.encoding) : null;
  this.encoding = options.encoding || null;
}
Object.defineProperty(ReadableState.prototype, 'pipesCount', {
  get() {
    return this.pipes.length;
  },
});

/** @param {any} state @param {any} chunk @param {boolean} atFront */
function store(state, chunk, atFront) {
  state.length += state.objectMode ? 1 : chunk.length;
  if (!atFront) state.buffer.push(chunk);
  else if (state.bufferIndex > 0) state.buffer[--state.bufferIndex] = chunk;
  else state.buffer.unshift(chunk);
}

/** @param {any} state */
function takeChunk(state) {
  const { buffer, bufferIndex } = state;
  if (bufferIndex === 0 && buffer.length === 1) return buffer.pop();
  const chunk = buffer[bufferIndex];
  buffer[bufferIndex] = null;
  const taken = bufferIndex + 1;
  if (taken === buffer.length) buffer.length = state.bufferIndex = 0;
  else if (taken < MOST_TAKEN_SLOTS || taken * 2 < buffer.length) state.bufferIndex = taken;
  else (buffer.splice(0, taken), (state.bufferIndex = 0));
  return chunk;
}

/** @param {any} state @param {number} most @returns {any} The first chunk, or as much of it as is wanted. */
function takePiece(state, most) {
  const chunk = state.buffer[state.bufferIndex];
  if (chunk.length <= most) return takeChunk(state);
  state.buffer[state.bufferIndex] = chunk.slice(most);
  return chunk.slice(0, most);
}

/** Leaves `length` to the caller. @param {number} size Zero takes everything. @param {any} state */
function take(size, state) {
  if (state.length === 0) return null;
  if (state.objectMode) return takeChunk(state);
  const wanted = size && size < state.length ? size : state.length;
  const first = takePiece(state, wanted);
  if (first.length === wanted) return first;
  const pieces = [first];
  for (let left = wanted - first.length; left > 0 && state.buffer.length > 0; left -= pieces[pieces.length - 1].length) {
    pieces.push(takePiece(state, left));
  }
  return state.decoder ? pieces.join('') : Buffer.concat(pieces, wanted);
}

module.exports = { ReadableState, store, take };
