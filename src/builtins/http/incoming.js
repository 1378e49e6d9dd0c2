// IncomingMessage. Most handlers touch few of its parts, so its fields and its stream state are made when first asked for.
'use strict';
const { Readable, finished } = require('stream');
const { nextTick } = require('../../runtime/dispatch.js');
const { connectionReset, defineMembers, inherit } = require('../net/support.js');
const { mergeField, nameOf, readFields } = require('./fields.js');

const kHead = Symbol('head');
const kFieldsStart = Symbol('fieldsStart');
const kMostFields = Symbol('mostFields');
const kRawHeaders = Symbol('rawHeaders');
const kHeaders = Symbol('headers');
const kState = Symbol('readableState');
const kSeldom = Symbol('seldom');
/** How far the stream would have come, had it been made. `complete` cannot say: mocks set that early. */
const kStage = Symbol('stage');
const [OPEN, ENDED, DISPOSED] = [0, 1, 2];

/** @this {any} @param {any} socket */
function IncomingMessage(socket) {
  this.socket = socket;
  this.httpVersionMajor = null;
  this.httpVersionMinor = null;
  this.httpVersion = null;
  this.complete = false;
  this.aborted = false;
  this.upgrade = null;
  this.url = '';
  this.method = null;
  this.statusCode = null;
  this.statusMessage = null;
  this.client = socket;
  this._consuming = false;
  this._dumped = false;
  this[kHead] = '';
  this[kFieldsStart] = 0;
  this[kMostFields] = 0;
  this[kRawHeaders] = null;
  this[kHeaders] = null;
  this[kState] = null;
  this[kStage] = OPEN;
}
inherit(IncomingMessage, Readable);

/** @param {any} message */
function startStream(message) {
  Readable.call(message, { highWaterMark: message.socket?.readableHighWaterMark });
  const state = message[kState];
  // Nothing is read ahead until the program starts reading.
  state.readingMore = true;
  if (message[kStage] === DISPOSED) state.ended = state.endEmitted = state.destroyed = state.closed = state.closeEmitted = true;
  else if (message[kStage] === ENDED) Readable.prototype.push.call(message, null);
  return state;
}

/** @param {any} message @param {string | undefined} trailers Its body has ended. */
function completeMessage(message, trailers) {
  if (trailers !== undefined) message.rawTrailers = readFields(trailers, 0, message[kMostFields]);
  message.complete = true;
  if (message[kStage] !== OPEN) return;
  message[kStage] = ENDED;
  if (message[kState] !== null) message.push(null);
}

/** @param {any} message A request that has been answered: what is left of it is dropped. */
function dispose(message) {
  if (message._consuming) return;
  if (message[kState] !== null || message[kStage] === OPEN || message._eventsCount > 0) return message._dump();
  message[kStage] = DISPOSED;
  message._dumped = true;
}

/** @param {string[]} raw @param {boolean | undefined} joinsAll */
function merge(raw, joinsAll) {
  const fields = {};
  for (let i = 0; i < raw.length; i += 2) mergeField(fields, raw[i], raw[i + 1], joinsAll);
  return fields;
}

/** @param {string[]} raw */
function group(raw) {
  const fields = Object.create(null);
  for (let i = 0; i < raw.length; i += 2) (fields[nameOf(raw[i]).key] ??= []).push(raw[i + 1]);
  return fields;
}

/** @param {any} message */
const seldom = (message) => (Object.hasOwn(message, kSeldom) ? message[kSeldom] : (message[kSeldom] = {}));

/** @param {any} request Its connection has closed before it was answered. */
function abortRequest(request) {
  request.destroy(connectionReset('aborted'));
  nextTick(abortSignal, request);
}

/** @param {any} message */
function abortSignal(message) {
  seldom(message).isAbandoned = true;
  seldom(message).controller?.abort();
}

/** @param {any} message */
function signalOf(message) {
  const controller = (seldom(message).controller = new (require('../web/abort.js').AbortController)());
  if (seldom(message).isAbandoned) controller.abort();
  return controller.signal;
}

defineMembers(IncomingMessage.prototype, {
  get _readableState() {
    return this[kState] === null ? startStream(this) : this[kState];
  },
  set _readableState(state) {
    this[kState] = state;
  },

  get connection() {
    return this.socket;
  },
  set connection(socket) {
    this.socket = socket;
  },

  get rawHeaders() {
    return (this[kRawHeaders] ??= readFields(this[kHead] ?? '', this[kFieldsStart], this[kMostFields]));
  },
  set rawHeaders(raw) {
    this[kRawHeaders] = raw;
  },

  get headers() {
    return (this[kHeaders] ??= merge(this.rawHeaders, this.joinDuplicateHeaders));
  },
  set headers(fields) {
    this[kHeaders] = fields;
  },

  get headersDistinct() {
    return (seldom(this).headersDistinct ??= group(this.rawHeaders));
  },
  set headersDistinct(fields) {
    seldom(this).headersDistinct = fields;
  },

  get rawTrailers() {
    return (seldom(this).rawTrailers ??= []);
  },
  set rawTrailers(raw) {
    Object.assign(seldom(this), { rawTrailers: raw, trailers: undefined, trailersDistinct: undefined });
  },

  get trailers() {
    return (seldom(this).trailers ??= merge(this.rawTrailers, this.joinDuplicateHeaders));
  },
  set trailers(fields) {
    seldom(this).trailers = fields;
  },

  get trailersDistinct() {
    return (seldom(this).trailersDistinct ??= group(this.rawTrailers));
  },
  set trailersDistinct(fields) {
    seldom(this).trailersDistinct = fields;
  },

  get signal() {
    return (seldom(this).signal ??= signalOf(this));
  },
  set signal(signal) {
    seldom(this).signal = signal;
  },

  /** @param {number} ms @param {() => void} [callback] */
  setTimeout(ms, callback) {
    if (callback) this.on('timeout', callback);
    this.socket?.setTimeout(ms);
    return this;
  },

  // A body that came with its head is read without any call of `_read`.
  /** @param {number} [size] */
  read(size) {
    if (!this._consuming) {
      this._readableState.readingMore = false;
      this._consuming = true;
    }
    return Readable.prototype.read.call(this, size);
  },

  _read() {
    const { socket } = this;
    if (!this.complete && socket?.readable && !socket._paused) socket.resume();
  },

  /** @param {Error | null} error @param {(error: Error | null) => void} done */
  _destroy(error, done) {
    if (!this.readableEnded || !this.complete) {
      this.aborted = true;
      this.emit('aborted');
      nextTick(abortSignal, this);
    }
    // For programs older than this stream's 'error' event, it is emitted only to those that listen.
    const finish = (/** @type {Error | null} */ cause) => done(this.listenerCount('error') > 0 ? cause : null);
    const { socket } = this;
    if (!this.aborted || !socket || socket.destroyed) return nextTick(finish, error);
    socket.destroy(error);
    const stopWaiting = finished(socket, (/** @type {any} */ cause) => {
      stopWaiting();
      nextTick(finish, cause && cause.code !== 'ERR_STREAM_PREMATURE_CLOSE' ? cause : error);
    });
  },

  /** @param {string[]} raw @param {number} count Mocks fill a message with it. */
  _addHeaderLines(raw, count) {
    if (raw?.length) this[this.complete ? 'rawTrailers' : 'rawHeaders'] = count < raw.length ? raw.slice(0, count) : raw;
  },

  /** @param {string} name @param {string} value @param {object} fields */
  _addHeaderLine(name, value, fields) {
    mergeField(fields, name, value, this.joinDuplicateHeaders);
  },

  _dump() {
    if (this._dumped) return;
    this._dumped = true;
    this.removeAllListeners('data');
    this.resume();
  },
});

module.exports = { IncomingMessage, abortRequest, completeMessage, dispose, kFieldsStart, kHead, kMostFields };
