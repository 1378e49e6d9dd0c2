// OutgoingMessage: what a server's response and a client's request share.
'use strict';
const { Buffer } = require('buffer');
const EventEmitter = require('events');
const Stream = require('stream');
const { nextTick } = require('../../runtime/dispatch.js');
const { validateString } = require('../../runtime/validate.js');
const { defineMembers, errors, inherit, netError } = require('../net/support.js');
const { FieldList } = require('./field-list.js');
const { linesOf, mayAnnounceTrailers, nameOf, readFields, validNameOf, validValue } = require('./fields.js');
const { SEND_RAW, Sender } = require('./sender.js');
const { constants } = binding('http_sender');
const { HEAD_ADD_DATE, HEAD_KEEP_ALIVE, HEAD_LAST_ALLOWED, HEAD_NO_BODY, HEAD_MAY_FRAME, HEAD_POOLED } = constants;
const { HEAD_OMIT_CONNECTION, HEAD_OMIT_LENGTH, HEAD_OMIT_CHUNKED, HEAD_LENGTH_KNOWN, WROTE_STRAY_TRAILER } = constants;
const { SEND_END, SEND_HOLD } = constants;

const kSender = Symbol('sender');
const kFields = Symbol('fields');
const kOmitted = Symbol('omitted');
const kUnique = Symbol('uniqueHeaders');
const kCorks = Symbol('corks');
const kErrored = Symbol('errored');
const kHighWaterMark = Symbol('highWaterMark');
const kRejectsBody = Symbol('rejectNonStandardBodyWrites');
const kBodyLength = Symbol('bodyLength');

/** Removing one of these keeps it from being added. @type {Record<string, number | undefined>} */
const OMISSIONS = Object.assign(Object.create(null), {
  connection: HEAD_OMIT_CONNECTION,
  'content-length': HEAD_OMIT_LENGTH,
  'transfer-encoding': HEAD_OMIT_CHUNKED,
});

/** @this {any} @param {{ highWaterMark?: number, rejectNonStandardBodyWrites?: boolean }} [options] */
function OutgoingMessage(options) {
  this.socket = null;
  this.destroyed = false;
  this.finished = false;
  this.sendDate = false;
  this.shouldKeepAlive = true;
  this.chunkedEncoding = false;
  this._last = false;
  this._hasBody = true;
  this._headerSent = false;
  this._closed = false;
  this._contentLength = null;
  this._keepAliveTimeout = 0;
  this[kFields] = null;
  this[kSender] = new Sender(this);
  if (options?.highWaterMark !== undefined) this[kHighWaterMark] = options.highWaterMark;
  if (options?.rejectNonStandardBodyWrites) this[kRejectsBody] = true;
  if (EventEmitter.captureRejections) EventEmitter.call(this);
}
inherit(OutgoingMessage, Stream);

/** @param {string} verb */
const headersSent = (verb) => netError('ERR_HTTP_HEADERS_SENT', `Cannot ${verb} headers after they are sent to the client`);

/** @param {any} message */
const isSealed = (message) => message[kSender].line !== null;

/** @param {any} message @param {unknown} name */
function findField(message, name) {
  if (typeof name !== 'string') validateString(name, 'name');
  /** @type {FieldList | null | undefined} */
  const fields = message[kFields];
  return fields ? fields.find(nameOf(/** @type {string} */ (name)).key) : null;
}

/** @param {any} message @returns {ReturnType<FieldList['all']>} */
const allFields = (message) => message[kFields]?.all() ?? [];

/**
 * Calls `visit` for each field of an object, a list of pairs, or a list of names and values in turn.
 * @param {any} fields
 * @param {(name: any, value: any) => void} visit
 */
function eachField(fields, visit) {
  if (!Array.isArray(fields)) for (const name of Object.keys(fields)) visit(name, fields[name]);
  else if (Array.isArray(fields[0])) for (const [name, value] of fields) visit(name, value);
  else if (fields.length % 2 !== 0) throw errors().invalidArgValue('headers', fields);
  else for (let i = 0; i < fields.length; i += 2) visit(fields[i], fields[i + 1]);
}

/** @param {any} fields @param {Set<string> | null} unique */
function linesOfAll(fields, unique) {
  let lines = '';
  if (Array.isArray(fields)) eachField(fields, (name, value) => (lines += linesOf(validNameOf(name), value, unique)));
  else for (const name in fields) if (Object.hasOwn(fields, name)) lines += linesOf(validNameOf(name), fields[name], unique);
  return lines;
}

/**
 * Settles the head: no change to the message shows in it from now on.
 * @param {any} message
 * @param {string} line A response's reason, or a request's method and path.
 * @param {number} status 0 for a request.
 * @param {unknown} [fields] In place of those that were set.
 */
function sealHead(message, line, status, fields) {
  /** @type {Sender} */
  const sender = message[kSender];
  const unique = message[kUnique];
  sender.fields = fields ? linesOfAll(fields, unique) : (message[kFields]?.toLines(unique) ?? '');
  sender.wishes =
    message[kOmitted] |
    (message.sendDate ? HEAD_ADD_DATE : 0) |
    (message.shouldKeepAlive ? HEAD_KEEP_ALIVE : 0) |
    (message.maxRequestsOnConnectionReached ? HEAD_LAST_ALLOWED : 0) |
    (message._hasBody ? 0 : HEAD_NO_BODY) |
    (message.useChunkedEncodingByDefault ? HEAD_MAY_FRAME : 0) |
    (status === 0 && message.agent ? HEAD_POOLED : 0) |
    (typeof message._contentLength === 'number' ? HEAD_LENGTH_KNOWN : 0);
  sender.status = status;
  sender.line = line;
  if (mayAnnounceTrailers(sender.fields) && sender.renderHead() & WROTE_STRAY_TRAILER) {
    sender.line = sender.text = null;
    throw netError('ERR_HTTP_TRAILER_INVALID', 'Trailers are invalid with this transfer encoding');
  }
}

/** @param {any} message @param {string} key @returns {string | undefined} A value in the head that has been sealed. */
function sealedValue(message, key) {
  const raw = readFields(message[kSender].fields, 0, Infinity);
  const at = raw.findIndex((text, i) => i % 2 === 0 && nameOf(text).key === key);
  return at < 0 ? undefined : raw[at + 1];
}

/** @param {any} chunk @param {any} encoding @returns {string | Uint8Array} */
function toData(chunk, encoding) {
  if (typeof chunk === 'string') return !encoding || encoding === 'utf8' ? chunk : Buffer.from(chunk, encoding);
  if (chunk instanceof Uint8Array || require('util').types.isUint8Array(chunk)) return chunk;
  if (chunk === null) throw netError('ERR_STREAM_NULL_VALUES', 'May not write null values to stream', TypeError);
  throw errors().invalidArgType('chunk', 'string|Buffer|Uint8Array', chunk);
}

/** @param {any} message @param {Function | undefined} callback */
function refuseWrite(message, callback) {
  const error = message.finished
    ? netError('ERR_STREAM_WRITE_AFTER_END', 'write after end')
    : netError('ERR_STREAM_DESTROYED', 'Cannot call write after a stream was destroyed');
  const isEmitted = !message.destroyed;
  nextTick(() => {
    if (typeof callback === 'function') callback(error);
    if (isEmitted && !message._closed) message.emit('error', error);
  });
}

/** @param {any} message @param {string | Uint8Array} data @param {boolean} ends For `strictContentLength`. */
function checkLength(message, data, ends) {
  const stated = sealedValue(message, 'content-length');
  if (stated === undefined || !message._hasBody || sealedValue(message, 'transfer-encoding') !== undefined) return;
  const total = message[kBodyLength] + Buffer.byteLength(data);
  if (total > Number(stated) || (ends && total < Number(stated))) {
    const text = `Response body's content-length of ${total} byte(s) does not match the content-length of ${stated} byte(s) set in header`;
    throw netError('ERR_HTTP_CONTENT_LENGTH_MISMATCH', text);
  }
  message[kBodyLength] = total;
}

/** @param {any} message */
function refuseBodyIfAsked(message) {
  if (!message[kRejectsBody]) return;
  throw netError('ERR_HTTP_BODY_NOT_ALLOWED', 'Adding content for this request method or response status is not allowed.');
}

/** @param {any} message @param {string | Uint8Array} data @param {number} mode @param {any} [callback] */
function sendPiece(message, data, mode, callback) {
  message._headerSent = true;
  message[kSender].write(data, mode, typeof callback === 'function' ? callback : undefined);
}

/** @param {any} message @param {any} socket It is now the message's turn on the socket. */
function startSending(message, socket) {
  message.socket = socket;
  for (let i = 0; i < message[kCorks]; i++) socket.cork();
}

defineMembers(OutgoingMessage.prototype, {
  // What few messages change.
  writable: true,
  useChunkedEncodingByDefault: true,
  strictContentLength: false,
  maxRequestsOnConnectionReached: false,
  _maxRequestsPerSocket: 0,
  _trailer: '',
  [kOmitted]: 0,
  [kUnique]: null,
  [kCorks]: 0,
  [kErrored]: null,
  [kRejectsBody]: false,
  [kBodyLength]: 0,

  get connection() {
    return this.socket;
  },
  set connection(socket) {
    this.socket = socket;
  },

  get _header() {
    const sender = this[kSender];
    if (!sender || sender.line === null) return null;
    if (sender.text === null) sender.renderHead();
    return sender.text;
  },
  set _header(text) {
    const sender = (this[kSender] ??= new Sender(this));
    sender.text = text ? `${text}` : null;
    sender.line = text ? '' : null;
  },

  get headersSent() {
    return typeof this[kSender]?.line === 'string';
  },
  get errored() {
    return this[kErrored];
  },
  get closed() {
    return this._closed;
  },
  get outputSize() {
    return this[kSender]?.queue ? this[kSender].pending : 0;
  },
  get writableEnded() {
    return this.finished;
  },
  get writableFinished() {
    return Boolean(this[kSender]?.isFlushed);
  },
  get writableObjectMode() {
    return false;
  },
  get writableLength() {
    return this[kSender]?.pending ?? 0;
  },
  get writableHighWaterMark() {
    return this.socket?.writableHighWaterMark ?? this[kHighWaterMark] ?? Stream.getDefaultHighWaterMark(false);
  },
  get writableCorked() {
    return this[kCorks];
  },
  get writableNeedDrain() {
    return !this.destroyed && !this.finished && Boolean(this[kSender]?.needsDrain);
  },

  /** @param {string} name @param {unknown} value */
  setHeader(name, value) {
    if (this[kSender] !== undefined && isSealed(this)) throw headersSent('set');
    (this[kFields] ??= new FieldList()).set(validNameOf(name), value);
    return this;
  },

  /** @param {any} fields A Headers or a Map. */
  setHeaders(fields) {
    if (this.headersSent) throw headersSent('set');
    if (Array.isArray(fields) || typeof fields?.keys !== 'function' || typeof fields.get !== 'function') {
      throw errors().invalidArgType('headers', 'Headers|Map', fields);
    }
    const cookies = [];
    for (const [name, value] of fields) {
      if (name === 'set-cookie') cookies.push(value);
      else this.setHeader(name, value);
    }
    if (cookies.length > 0) this.setHeader('set-cookie', cookies.flat());
    return this;
  },

  /** @param {string} name @param {unknown} value */
  appendHeader(name, value) {
    if (this.headersSent) throw headersSent('append');
    const field = findField(this, validNameOf(name).text);
    if (field === null) return this.setHeader(name, value);
    validValue(name, value);
    field.value = [field.value, value].flat();
    return this;
  },

  /** @param {string} name */
  getHeader(name) {
    return findField(this, name)?.value;
  },

  /** @param {string} name */
  hasHeader(name) {
    return findField(this, name) !== null;
  },

  getHeaderNames() {
    return allFields(this).map(({ name }) => name.key);
  },

  getRawHeaderNames() {
    return allFields(this).map(({ name }) => name.text);
  },

  getHeaders() {
    const fields = Object.create(null);
    for (const { name, value } of allFields(this)) fields[name.key] = value;
    return fields;
  },

  /** @param {string} name */
  removeHeader(name) {
    validateString(name, 'name');
    if (this.headersSent) throw headersSent('remove');
    const { key } = nameOf(name);
    if (key === 'date') this.sendDate = false;
    if (OMISSIONS[key]) this[kOmitted] |= OMISSIONS[key];
    this[kFields]?.remove(key);
  },

  /** @param {any} fields */
  addTrailers(fields) {
    let lines = '';
    eachField(fields, (text, value) => {
      const name = validNameOf(text, 'Trailer name');
      validValue(text, String(value), 'trailer content');
      lines += linesOf(name, Array.isArray(value) ? value : String(value), this[kUnique]);
    });
    this._trailer = lines;
  },

  _implicitHeader() {
    throw netError('ERR_METHOD_NOT_IMPLEMENTED', 'The _implicitHeader() method is not implemented');
  },

  flushHeaders() {
    if (!isSealed(this)) this._implicitHeader();
    sendPiece(this, '', 0);
  },

  /** @param {any} data @param {any} [encoding] @param {Function} [callback] Packages push a head out with it. */
  _send(data, encoding, callback) {
    sendPiece(this, toData(data, encoding), 0, callback);
    return true;
  },

  /** @param {any} data @param {any} [encoding] @param {any} [callback] Packages send interim responses with it. */
  _writeRaw(data, encoding, callback) {
    if (typeof encoding === 'function') [encoding, callback] = [undefined, encoding];
    this[kSender].write(toData(data, encoding), SEND_RAW, callback);
    return this.writableLength < this.writableHighWaterMark;
  },

  /** @param {any} chunk @param {any} [encoding] @param {any} [callback] */
  write(chunk, encoding, callback) {
    if (typeof encoding === 'function') [encoding, callback] = [undefined, encoding];
    const data = toData(chunk, encoding);
    if (this.finished || this.destroyed) {
      refuseWrite(this, callback);
      return false;
    }
    if (!isSealed(this)) this._implicitHeader();
    if (this.strictContentLength) checkLength(this, data, false);
    if (!this._hasBody) {
      refuseBodyIfAsked(this);
      if (typeof callback === 'function') nextTick(callback);
      return true;
    }
    sendPiece(this, data, SEND_HOLD, callback);
    const sender = this[kSender];
    if (sender.pending < this.writableHighWaterMark && !this.socket?.destroyed) return true;
    sender.needsDrain = true;
    return false;
  },

  /** @param {any} [chunk] @param {any} [encoding] @param {any} [callback] */
  end(chunk, encoding, callback) {
    if (typeof chunk === 'function') [chunk, encoding, callback] = [undefined, undefined, chunk];
    else if (typeof encoding === 'function') [encoding, callback] = [undefined, encoding];
    if (this.finished) return endAgain(this, chunk, callback);
    let data = chunk ? toData(chunk, encoding) : '';
    if (!isSealed(this)) {
      this._contentLength = typeof data === 'string' ? Buffer.byteLength(data) : data.length;
      this._implicitHeader();
    }
    if (this.strictContentLength) checkLength(this, data, true);
    if (!this._hasBody && data.length > 0) {
      refuseBodyIfAsked(this);
      data = '';
    }
    this.finished = true;
    sendPiece(this, data, SEND_END, callback);
    while (this[kCorks] > 0) this.uncork();
    if (this._eventsCount > 0 && this[kSender].queue === null) this.emit('prefinish');
    return this;
  },

  cork() {
    this[kCorks]++;
    this.socket?.cork();
  },

  uncork() {
    if (this[kCorks] === 0) return;
    this[kCorks]--;
    this.socket?.uncork();
  },

  /** @param {number} ms @param {() => void} [callback] */
  setTimeout(ms, callback) {
    if (callback) this.on('timeout', callback);
    if (this.socket) this.socket.setTimeout(ms);
    else this.once('socket', (/** @type {any} */ socket) => socket.setTimeout(ms));
    return this;
  },

  /** @param {Error} [error] */
  destroy(error) {
    if (this.destroyed) return this;
    this.destroyed = true;
    this[kErrored] = error;
    if (this.socket) this.socket.destroy(error);
    else this.once('socket', (/** @type {any} */ socket) => socket.destroy(error));
    return this;
  },

  pipe() {
    this.emit('error', netError('ERR_STREAM_CANNOT_PIPE', 'Cannot pipe, not readable'));
  },

  /** @param {Error} error */
  [EventEmitter.captureRejectionSymbol](error) {
    this.destroy(error);
  },
});

/** @param {any} message @param {unknown} chunk @param {any} callback */
function endAgain(message, chunk, callback) {
  if (chunk) refuseWrite(message, callback);
  else if (typeof callback !== 'function') return message;
  else if (!message.writableFinished) message.once('finish', () => callback(null));
  else callback(netError('ERR_STREAM_ALREADY_FINISHED', 'Cannot call end after a stream was finished'));
  return message;
}

module.exports = {
  OutgoingMessage,
  eachField,
  headersSent,
  isSealed,
  kErrored,
  kFields,
  kSender,
  kUnique,
  sealHead,
  sealedValue,
  startSending,
};
