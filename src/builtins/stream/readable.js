'use strict';
const { nextTick } = require('../../runtime/dispatch.js');
const { Stream, defineMembers, extend } = require('./base.js');
const { accept, announce, read, readAheadSoon, startFlowing } = require('./read-flow.js');
const { ReadableState, store, take } = require('./read-state.js');
const { NO_OPTIONS, begin, destroy, sharedMembers } = require('./side.js');

/** @type {any} */
const base = Stream.prototype;

/** @param {any} stream @param {any} options @param {boolean} isDuplex */
function addReadingSide(stream, options, isDuplex) {
  stream._readableState = new /** @type {any} */ (ReadableState)(options, stream, isDuplex);
  if (typeof options.read === 'function') stream._read = options.read;
}

/** @param {any} stream */
function startReadingSide(stream) {
  if (stream._readableState.needReadable) readAheadSoon(stream, stream._readableState);
}

/** @this {any} @param {any} [options] @returns {any} */
function Readable(options) {
  if (!(this instanceof Readable)) return new /** @type {any} */ (Readable)(options);
  Stream.call(this, options);
  addReadingSide(this, options ?? NO_OPTIONS, false);
  begin(this, options ?? NO_OPTIONS, startReadingSide);
}
extend(Readable, Stream);

/** @param {any} stream @param {any} state A 'readable' listener takes over from the flow. */
function startPulling(stream, state) {
  if (state.endEmitted || state.readableListening) return;
  state.readableListening = state.needReadable = true;
  state.flowing = state.emittedReadable = false;
  if (state.length > 0) announce(stream, state);
  else if (!state.reading) nextTick(() => stream.read(0));
}

/** Runs a tick after the listener went, since once() may be putting it back. @param {any} stream */
function reconsiderPulling(stream) {
  const state = stream._readableState;
  state.readableListening = stream.listenerCount('readable') > 0;
  if (state.resumeScheduled && !state.paused) state.flowing = true;
  else if (stream.listenerCount('data') > 0) stream.resume();
  else if (!state.readableListening) state.flowing = null;
}

Object.assign(Readable.prototype, sharedMembers);
defineMembers(Readable, {
  /** @param {unknown} error @param {Function} [callback] */
  destroy(error, callback) {
    return destroy(this, error, callback);
  },
  /** @param {unknown} chunk @param {string} [encoding] */
  push(chunk, encoding) {
    return accept(this, chunk, encoding, false);
  },
  /** @param {unknown} chunk @param {string} [encoding] */
  unshift(chunk, encoding) {
    return accept(this, chunk, encoding, true);
  },
  /** @param {number} [size] */
  read(size) {
    return read(this, size);
  },
  _read() {
    throw require('./faults.js').missingMethod('_read()');
  },

  /** @param {string} encoding */
  setEncoding(encoding) {
    const state = this._readableState;
    const decoder = new (require('string_decoder').StringDecoder)(encoding);
    const waiting = state.buffer.splice(0).slice(state.bufferIndex);
    const text = waiting.map((/** @type {unknown} */ chunk) => decoder.write(chunk)).join('');
    Object.assign(state, { decoder, encoding: decoder.encoding, bufferIndex: 0, length: 0 });
    if (text !== '') store(state, text, false);
    return this;
  },

  /** @param {string | symbol} name @param {Function} listener */
  on(name, listener) {
    base.on.call(this, name, listener);
    const state = this._readableState;
    if (name === 'data') {
      state.readableListening ||= this._events.readable !== undefined;
      if (state.flowing !== false) this.resume();
    } else if (name === 'readable') {
      startPulling(this, state);
    }
    return this;
  },
  /** @param {string | symbol} name @param {Function} listener */
  removeListener(name, listener) {
    base.removeListener.call(this, name, listener);
    if (name === 'readable') nextTick(reconsiderPulling, this);
    return this;
  },
  /** @param {unknown[]} args */
  removeAllListeners(...args) {
    base.removeAllListeners.apply(this, args);
    if (args[0] === 'readable' || args[0] === undefined) nextTick(reconsiderPulling, this);
    return this;
  },

  resume() {
    const state = this._readableState;
    if (!state.flowing) {
      state.flowing = !state.readableListening;
      if (!state.resumeScheduled) nextTick(startFlowing, this);
      state.resumeScheduled = true;
    }
    state.paused = false;
    return this;
  },
  pause() {
    const state = this._readableState;
    if (state.flowing !== false) {
      state.flowing = false;
      this.emit('pause');
    }
    state.paused = true;
    return this;
  },
  isPaused() {
    return this._readableState.paused || this._readableState.flowing === false;
  },

  /** @param {unknown} destination @param {object} [options] */
  pipe(destination, options) {
    return require('./pipe.js').pipe(this, destination, options);
  },
  /** @param {unknown} [destination] */
  unpipe(destination) {
    const { pipes } = this._readableState;
    const at = destination ? pipes.indexOf(destination) : 0;
    if (at < 0) return this;
    const removed = pipes.splice(at, destination ? 1 : Infinity);
    if (pipes.length === 0) this.pause();
    // Each pipe undoes itself when it hears this.
    for (const each of removed) each.emit('unpipe', this, { hasUnpiped: false });
    return this;
  },
  /** @param {unknown} source */
  wrap(source) {
    return require('./classic.js').wrap(this, source);
  },
  [Symbol.asyncIterator]() {
    return require('./iteration.js').iterate(this);
  },
  /** @param {object} [options] */
  iterator(options) {
    if (options !== undefined) require('../../runtime/validate.js').validateObject(options, 'options');
    return require('./iteration.js').iterate(this, options);
  },

  get readable() {
    const state = this._readableState;
    return Boolean(state) && state.readable !== false && !state.destroyed && !state.errorEmitted && !state.endEmitted;
  },
  set readable(value) {
    if (this._readableState) this._readableState.readable = Boolean(value);
  },
  get readableAborted() {
    const { readable, destroyed, errored, endEmitted } = this._readableState;
    return readable !== false && Boolean(destroyed || errored) && !endEmitted;
  },
  get readableBuffer() {
    return this._readableState?.buffer.slice(this._readableState.bufferIndex);
  },
  get readableDidRead() {
    return this._readableState.dataEmitted;
  },
  get readableEncoding() {
    return this._readableState?.encoding ?? null;
  },
  get readableEnded() {
    return this._readableState?.endEmitted ?? false;
  },
  get readableFlowing() {
    return this._readableState.flowing;
  },
  set readableFlowing(value) {
    if (this._readableState) this._readableState.flowing = value;
  },
  get readableHighWaterMark() {
    return this._readableState.highWaterMark;
  },
  get readableLength() {
    return this._readableState.length;
  },
  get readableObjectMode() {
    return this._readableState?.objectMode ?? false;
  },
  get closed() {
    return this._readableState?.closed ?? false;
  },
  get errored() {
    return this._readableState?.errored ?? null;
  },
  get destroyed() {
    return this._readableState?.destroyed ?? false;
  },
  set destroyed(value) {
    if (this._readableState) this._readableState.destroyed = value;
  },
});

/** @type {any} */
const { prototype } = Readable;
Object.assign(prototype, { addListener: prototype.on, off: prototype.removeListener });

for (const name of 'compose drop filter flatMap map take every forEach reduce toArray some find'.split(' ')) {
  const { [name]: value } = {
    /** @param {unknown} first @param {unknown[]} rest */
    [name](first, ...rest) {
      return require('./operators.js')[name](this, first, ...rest);
    },
  };
  Object.defineProperty(prototype, name, { value, writable: true, configurable: true });
}

Object.assign(Readable, {
  ReadableState,
  _fromList: take,
  /** @type {(iterable: unknown, options?: object) => unknown} */
  from: (iterable, options) => require('./iteration.js').from(Readable, iterable, options),
  /** @type {(stream: unknown, options?: object) => unknown} */
  fromWeb: (stream, options) => require('./from-web.js').readableFromWeb(stream, options),
  /** @type {(stream: unknown, options?: object) => unknown} */
  toWeb: (stream, options) => require('./to-web.js').readableToWeb(stream, options),
  /** @type {(source: unknown, options?: object) => unknown} */
  wrap: (source, options) => require('./classic.js').readableAround(source, options),
});

module.exports = { Readable, addReadingSide, startReadingSide };
