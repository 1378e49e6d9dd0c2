// ServerResponse.
'use strict';
const { validateInteger, validateObject } = require('../../runtime/validate.js');
const { defineMembers, errors, inherit, netError, watchedChannel } = require('../net/support.js');
const { invalidCharacter, isFieldValue, linesOf, validNameOf } = require('./fields.js');
const {
  OutgoingMessage,
  eachField,
  headersSent,
  isSealed,
  kFields,
  kSender,
  sealHead,
  startSending,
} = require('./outgoing.js');
const { kConnection } = require('./sender.js');
const { STATUS_CODES } = require('./status-codes.js');

const createdResponses = watchedChannel('http.server.response.created');
const LINK = /^<[^>\r\n]*>(?:\s*;\s*[^;"\s]+(?:=(")?[^;"\s]*\1)?)*$/;

/** @this {any} @param {any} request @param {object} [options] */
function ServerResponse(request, options) {
  /** @type {Function} */ (OutgoingMessage).call(this, options);
  this.req = request;
  this.sendDate = true;
  this.statusCode = 200;
  this.statusMessage = undefined;
  this[kConnection] = null;
  if (request.method === 'HEAD') this._hasBody = false;
  if (request.httpVersionMajor < 1 || request.httpVersionMinor < 1) {
    this.useChunkedEncodingByDefault = /\bchunked\b/i.test(request.headers.te ?? '');
    this.shouldKeepAlive = false;
  }
  createdResponses()?.publish({ request, response: this });
}
inherit(ServerResponse, OutgoingMessage);

/** @param {any} response */
function closeResponse(response) {
  if (response._closed) return;
  response.destroyed = response._closed = true;
  response.emit('close');
}

/** @this {any} */
function onSocketClose() {
  if (this._httpMessage) closeResponse(this._httpMessage);
}

/** @param {any} response @param {any} fields Those given to writeHead replace those that were set. */
function overrideFields(response, fields) {
  if (!Array.isArray(fields)) return eachField(fields, (name, value) => name && response.setHeader(name, value));
  eachField(fields, (name) => response[kFields].remove(`${name}`.toLowerCase()));
  eachField(fields, (name, value) => name && response.appendHeader(name, value));
}

/** @param {unknown} link @returns {string} */
function toLinkValue(link) {
  const links = Array.isArray(link) ? link : [link];
  if (links.every((each) => typeof each === 'string' && LINK.test(each))) return links.join(', ');
  throw errors().invalidArgValue('hints', link, 'must be an array or string of format "</styles.css>; rel=preload; as=style"');
}

let lastValidReason = 'OK';

defineMembers(ServerResponse.prototype, {
  statusCode: 200,
  statusMessage: undefined,
  _sent100: false,
  _expect_continue: false,

  /** @param {any} socket */
  assignSocket(socket) {
    if (socket._httpMessage) throw netError('ERR_HTTP_SOCKET_ASSIGNED', 'ServerResponse has an already assigned socket');
    socket._httpMessage = this;
    // A connection closes its own responses.
    if (!this[kConnection]) socket.on('close', onSocketClose);
    startSending(this, socket);
    this.emit('socket', socket);
    this[kSender].flushQueue();
  },

  /** @param {any} socket */
  detachSocket(socket) {
    if (!this[kConnection]) socket.removeListener('close', onSocketClose);
    socket._httpMessage = null;
    this.socket = null;
  },

  /** @param {number} status @param {any} [fields] @param {() => void} [callback] */
  writeInformation(status, fields, callback) {
    if (isSealed(this) && status !== 100) throw headersSent('write');
    validateInteger(status, 'statusCode', 100, 199);
    if (status === 101) throw netError('ERR_HTTP_INVALID_STATUS_CODE', 'Invalid status code: 101', RangeError);
    let head = `HTTP/1.1 ${status} ${STATUS_CODES[status] ?? 'unknown'}\r\n`;
    if (fields) eachField(fields, (name, value) => (head += linesOf(validNameOf(name), value, null)));
    this._writeRaw(`${head}\r\n`, 'latin1', callback);
  },

  /** @param {() => void} [callback] */
  writeContinue(callback) {
    this.writeInformation(100, undefined, callback);
    this._sent100 = true;
  },

  /** @param {() => void} [callback] */
  writeProcessing(callback) {
    this.writeInformation(102, undefined, callback);
  },

  /** @param {any} hints @param {() => void} [callback] */
  writeEarlyHints(hints, callback) {
    validateObject(hints, 'hints');
    const { link, ...others } = hints;
    const links = link == null ? '' : toLinkValue(link);
    if (links !== '') this.writeInformation(103, { Link: links, ...others }, callback);
  },

  _implicitHeader() {
    this.writeHead(this.statusCode);
  },

  /** @param {number} statusCode @param {any} [reason] @param {any} [fields] */
  writeHead(statusCode, reason, fields) {
    if (isSealed(this)) throw headersSent('write');
    const status = statusCode | 0;
    if (status < 100 || status > 999) {
      const shown = typeof statusCode === 'object' ? require('util').inspect(statusCode) : statusCode;
      throw netError('ERR_HTTP_INVALID_STATUS_CODE', `Invalid status code: ${shown}`, RangeError);
    }
    if (typeof reason === 'string') this.statusMessage = reason;
    else {
      this.statusMessage ||= STATUS_CODES[status] ?? 'unknown';
      fields ??= reason;
    }
    this.statusCode = status;
    if (fields && this[kFields]) {
      overrideFields(this, fields);
      fields = undefined;
    }
    const line = `${this.statusMessage}`;
    if (line !== lastValidReason && !isFieldValue(line)) throw invalidCharacter('statusMessage');
    lastValidReason = line;
    if (status < 200 || status === 204 || status === 304) this._hasBody = false;
    // The client may yet send the body that it was not invited to, or may not.
    if (this._expect_continue && !this._sent100) this.shouldKeepAlive = false;
    sealHead(this, line, status, fields);
    return this;
  },
});

module.exports = { ServerResponse, closeResponse };
