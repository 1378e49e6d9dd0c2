'use strict';
const { nextTick } = require('../../runtime/dispatch.js');
const { Stream, defineMembers, extend } = require('./base.js');
const { NO_OPTIONS, begin, checkEncoding, destroy, fail, sharedMembers } = require('./side.js');
const { WritableState, failQueued, finishIfDone, sendQueued, write } = require('./write-flow.js');

const faults = () => require('./faults.js');

/** @param {any} stream @param {any} options @param {boolean} isDuplex */
function addWritingSide(stream, options, isDuplex) {
  stream._writableState = new /** @type {any} */ (WritableState)(options, stream, isDuplex);
  if (typeof options.write === 'function') stream._write = options.write;
  if (typeof options.writev === 'function') stream._writev = options.writev;
  if (typeof options.final === 'function') stream._final = options.final;
}

/** @param {any} stream */
function startWritingSide(stream) {
  const state = stream._writableState;
  if (!state.writing) sendQueued(stream, state);
  finishIfDone(stream, state, false);
}

/** @this {any} @param {any} [options] @returns {any} */
function Writable(options) {
  if (!(this instanceof Writable)) return new /** @type {any} */ (Writable)(options);
  Stream.call(this, options);
  addWritingSide(this, options ?? NO_OPTIONS, false);
  begin(this, options ?? NO_OPTIONS, startWritingSide);
}
extend(Writable, Stream);

// A duplex counts too, though it inherits from Readable.
Object.defineProperty(Writable, Symbol.hasInstance, {
  /** @param {any} value */
  value(value) {
    return (
      Function.prototype[Symbol.hasInstance].call(this, value) ||
      (this === Writable && value?._writableState instanceof WritableState)
    );
  },
});

/** @param {any} stream @returns {Error | undefined} Why it was too late to end it. */
function markEnded(stream) {
  const state = stream._writableState;
  if (state.finished) return faults().alreadyFinished('end');
  if (state.ending || state.errored) return state.destroyed ? faults().destroyed('end') : undefined;
  state.ending = true;
  finishIfDone(stream, state, true);
  state.ended = true;
  return undefined;
}

/** What a Duplex has as well. @type {Record<string, any> & ThisType<any>} */
const writingMembers = {
  /** @param {unknown} chunk @param {unknown} [encoding] @param {Function} [callback] */
  write(chunk, encoding, callback) {
    return (
      (typeof encoding === 'function' ? write(this, chunk, null, encoding) : write(this, chunk, encoding, callback)) === true
    );
  },

  /** @param {unknown} [chunk] @param {unknown} [encoding] @param {any} [callback] */
  end(chunk, encoding, callback) {
    if (typeof chunk === 'function') ((callback = chunk), (chunk = null));
    else if (typeof encoding === 'function') ((callback = encoding), (encoding = null));
    const state = this._writableState;
    const written = chunk == null || write(this, chunk, encoding, undefined);
    if (state.corked > 0) {
      state.corked = 1;
      this.uncork();
    }
    const error = typeof written === 'boolean' ? markEnded(this) : written;
    if (typeof callback !== 'function') return this;
    if (error || state.errored || state.finished) nextTick(callback, error ?? state.errored);
    else if (state.destroyed) nextTick(callback, faults().destroyed('end'));
    else (state.endCallbacks ??= []).push(callback);
    return this;
  },

  /** @param {unknown} error @param {Function} [callback] */
  destroy(error, callback) {
    const state = this._writableState;
    if (!state.destroyed && (state.buffered.length > 0 || state.endCallbacks !== null)) nextTick(failQueued, state);
    return destroy(this, error, callback);
  },

  cork() {
    this._writableState.corked++;
  },
  uncork() {
    const state = this._writableState;
    if (state.corked > 0 && --state.corked === 0 && !state.writing) sendQueued(this, state);
  },

  /** @param {string} encoding */
  setDefaultEncoding(encoding) {
    this._writableState.defaultEncoding = checkEncoding(typeof encoding === 'string' ? encoding.toLowerCase() : encoding);
    return this;
  },

  /** @param {unknown} chunk @param {string} encoding @param {Function} callback */
  _write(chunk, encoding, callback) {
    if (!this._writev) throw faults().missingMethod('_write()');
    this._writev([{ chunk, encoding }], callback);
  },
  _writev: null,

  get writable() {
    const state = this._writableState;
    return Boolean(state) && state.writable !== false && !state.destroyed && !state.errored && !state.ending && !state.ended;
  },
  set writable(value) {
    if (this._writableState) this._writableState.writable = Boolean(value);
  },
  get writableAborted() {
    const { writable, destroyed, errored, finished } = this._writableState;
    return writable !== false && Boolean(destroyed || errored) && !finished;
  },
  get writableBuffer() {
    return this._writableState?.getBuffer();
  },
  get writableCorked() {
    return this._writableState?.corked ?? 0;
  },
  get writableEnded() {
    return this._writableState?.ending ?? false;
  },
  get writableFinished() {
    return this._writableState?.finished ?? false;
  },
  get writableHighWaterMark() {
    return this._writableState?.highWaterMark;
  },
  get writableLength() {
    return this._writableState?.length;
  },
  get writableNeedDrain() {
    const state = this._writableState;
    return Boolean(state) && state.needDrain && !state.destroyed && !state.ending;
  },
  get writableObjectMode() {
    return this._writableState?.objectMode ?? false;
  },
};

Object.assign(Writable.prototype, sharedMembers);
defineMembers(Writable, writingMembers);
defineMembers(Writable, {
  pipe() {
    fail(this, faults().cannotPipe());
  },
  get closed() {
    return this._writableState?.closed ?? false;
  },
  get errored() {
    return this._writableState?.errored ?? null;
  },
  get destroyed() {
    return this._writableState?.destroyed ?? false;
  },
  set destroyed(value) {
    if (this._writableState) this._writableState.destroyed = value;
  },
});

Object.assign(Writable, {
  WritableState,
  /** @type {(stream: unknown, options?: object) => unknown} */
  fromWeb: (stream, options) => require('./from-web.js').writableFromWeb(stream, options),
  /** @type {(stream: unknown) => unknown} */
  toWeb: (stream) => require('./to-web.js').writableToWeb(stream),
});

module.exports = { Writable, addWritingSide, startWritingSide, writingMembers };
