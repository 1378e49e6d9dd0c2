// Turns what reader.c finds on a socket into IncomingMessages. A server's and a client's connections extend it.
'use strict';
const { Buffer } = require('buffer');
const { Readable } = require('stream');
const { hasOption, optionValues } = require('../../runtime/settings.js');
const { validateBoolean, validateOneOf } = require('../../runtime/validate.js');
const { StreamHandle, takeBytes } = require('../net/handle.js');
const { kBorrower, kTimer } = require('../net/socket.js');
const { completeMessage, kFieldsStart, kHead, kMostFields } = require('./incoming.js');
const native = binding('http_reader');
const { slots } = native;
const { READ_HEAD, READ_BODY, READ_END, READ_FAILURE, READ_TOO_SLOW, READ_IDLE_TOO_LONG, READ_MORE_FOLLOWS } = native.constants;
const { SLOT_EVENTS, SLOT_FLAGS, SLOT_METHOD_OR_STATUS, SLOT_VERSION, SLOT_TEXT_LENGTH, SLOT_FIELDS_START, SLOT_BODY } =
  native.constants;

const DEFAULT_MOST_FIELDS = 1000;
/** On a socket, its Reader. `parser` holds it too, but programs clear that. */
const kReader = Symbol('reader');

/** @type {number} */
const maxHeaderSize = Number(optionValues('--max-http-header-size').at(-1)) || native.constants.HTTP_DEFAULT_HEAD_LIMIT;
const isLenientByDefault = hasOption('--insecure-http-parser');

/** As keys they are interned, and compare at once. */
const methodNames = Object.keys(Object.fromEntries(native.methodNames().map((/** @type {string} */ name) => [name, true])));

/** @param {string} code @param {string} reason @param {object} [details] */
function parseError(code, reason, details) {
  return Object.assign(new Error(`Parse Error: ${reason}`), { code, reason }, details);
}

/** All sockets share these. @type {Record<string, (this: any, ...args: any[]) => void>} */
const listeners = {
  error(error) {
    this[kReader].onSocketError(error);
  },
  end() {
    this[kReader].onSocketEnd();
  },
  close() {
    this[kReader].onSocketClose();
  },
  timeout() {
    this[kReader].onTimeout();
  },
};

/** @this {any} @param {Buffer | string} chunk */
function onSocketData(chunk) {
  this[kReader]?.feed(chunk);
}

class Reader {
  /** @param {any} socket Any duplex stream. @param {boolean} readsResponses */
  constructor(socket, readsResponses) {
    this.socket = socket;
    this.isListening = false;
    this.native = native.create(this, readsResponses);
    /** @type {any} The message being read, or the last one. */
    this.incoming = null;
    this.mostFields = DEFAULT_MOST_FIELDS;
    this.released = false;
    /** Whether this message's body has paused the socket. */
    this.stalled = false;
    socket.parser = socket[kReader] = this;

    for (const name in listeners) socket.on(name, listeners[name]);
    this.listen();
    this.borrow();
  }

  /** Even while the bytes are borrowed: programs put some back, and judge a response whole by the listener's going. */
  listen() {
    const { socket } = this;
    if (this.isListening) return;
    this.isListening = true;
    if (socket[kBorrower] === this) Readable.prototype.on.call(socket, 'data', onSocketData);
    else socket.on('data', onSocketData);
  }

  stopListening() {
    this.isListening = false;
    this.socket.removeListener('data', onSocketData);
  }

  /** Takes the socket's bytes in C, if it has a handle by now, has buffered none, and no program would miss them. */
  borrow() {
    const { socket } = this;
    if (socket[kBorrower] !== null || socket.listenerCount('data') + socket.listenerCount('readable') > +this.isListening)
      return;
    const handle = socket._handle;
    if (!(handle instanceof StreamHandle) || socket.connecting || socket.readableLength > 0 || socket.readableEncoding) return;
    if (native.borrow(this.native, handle.native)) socket[kBorrower] = this;
  }

  giveBack() {
    const { socket } = this;
    if (socket[kBorrower] !== this) return;
    native.borrow(this.native, undefined);
    socket[kBorrower] = null;
    // A pause may have stopped the handle under a read that the stream still waits for.
    if (socket._readableState.reading) socket._read();
  }

  /** @param {Buffer | string} chunk */
  feed(chunk) {
    native.feed(this.native, chunk);
    this.borrow();
  }

  /**
   * What follows is read with these options, in the current async context.
   * @param {{ maxHeaderSize?: number, insecureHTTPParser?: boolean, maxHeadersCount?: number | null }} options
   * @param {boolean} omitsBody
   */
  prepare({ maxHeaderSize: limit, insecureHTTPParser, maxHeadersCount }, omitsBody) {
    if (typeof maxHeadersCount !== 'number') this.mostFields = DEFAULT_MOST_FIELDS;
    else this.mostFields = maxHeadersCount > 0 ? maxHeadersCount : Infinity;
    native.prepare(this.native, onRead, limit || maxHeaderSize, insecureHTTPParser ?? isLenientByDefault, omitsBody);
  }

  /** The socket's bytes have ended. @returns {Error | undefined} If that cuts a message short. */
  finish() {
    const completes = native.finish(this.native);
    if (completes) this.onEnd(undefined, false);
    return completes === false ? parseError('HPE_INVALID_EOF_STATE', 'Invalid EOF state', { bytesParsed: 0 }) : undefined;
  }

  /** Stops parsing. @returns {Buffer} What had been read past the last message. */
  release() {
    this.giveBack();
    this.released = true;
    if (this.socket.parser === this) this.socket.parser = null;
    const unparsed = native.release(this.native);
    return unparsed ? Buffer.from(unparsed) : Buffer.alloc(0);
  }

  /** Leaves the socket to another protocol. @returns {Buffer} As `release` does. */
  handOver() {
    const { socket } = this;
    const unparsed = this.release();
    for (const name in listeners) socket.removeListener(name, listeners[name]);
    this.stopListening();
    socket[kReader] = undefined;
    socket.readableFlowing = null;
    return unparsed;
  }

  /** @param {any} message @param {string} head @param {number} version @param {number} fieldsStart */
  adopt(message, head, version, fieldsStart) {
    message[kHead] = head;
    message[kFieldsStart] = fieldsStart;
    message[kMostFields] = this.mostFields;
    const major = (version / 10) | 0;
    message.httpVersionMajor = major;
    message.httpVersionMinor = version - 10 * major;
    message.httpVersion = version === 11 ? '1.1' : `${major}.${version - 10 * major}`;
    this.incoming = message;
  }

  /** @param {Buffer} chunk */
  onBody(chunk) {
    const message = this.incoming;
    if (message === null || message._dumped || message.push(chunk) || this.released) return;
    this.stalled = true;
    this.socket.pause();
  }

  /** @param {string | undefined} trailers @param {boolean} _moreFollows */
  onEnd(trailers, _moreFollows) {
    const { incoming, socket } = this;
    if (incoming !== null) completeMessage(incoming, trailers);
    if (!this.stalled) return;
    this.stalled = false;
    if (!this.released && !socket._paused && socket.readable) socket.resume();
  }
}

/** @param {any} reader @param {number} events @param {string} code @param {string} reason */
function onTrouble(reader, events, code, reason) {
  if (events & READ_TOO_SLOW) return reader.onTooSlow();
  if (events & READ_IDLE_TOO_LONG) return void reader.socket.emit('timeout');
  const bytesParsed = slots[SLOT_TEXT_LENGTH];
  reader.onFailure(parseError(code, reason, { bytesParsed, rawPacket: takeBytes(slots[SLOT_BODY]) }));
}

/** @param {any} reader @param {string} head @param {string} trailers */
function onRead(reader, head, trailers) {
  const events = slots[SLOT_EVENTS] | 0;
  if (events & (READ_FAILURE | READ_TOO_SLOW | READ_IDLE_TOO_LONG)) return onTrouble(reader, events, head, trailers);
  const flags = slots[SLOT_FLAGS] | 0;
  const methodOrStatus = slots[SLOT_METHOD_OR_STATUS] | 0;
  const version = slots[SLOT_VERSION] | 0;
  const textLength = slots[SLOT_TEXT_LENGTH] | 0;
  const fieldsStart = slots[SLOT_FIELDS_START] | 0;
  const chunk = events & READ_BODY ? takeBytes(slots[SLOT_BODY]) : null;
  const { socket } = reader;
  if (socket[kTimer]) socket._unrefTimer();
  // A handler that throws must not cost the message its body.
  try {
    if (events & READ_HEAD) {
      const message = reader.createMessage(head.slice(0, textLength), methodOrStatus);
      reader.adopt(message, head, version, fieldsStart);
      reader.onHead(message, flags);
    }
  } finally {
    if (chunk !== null) reader.onBody(chunk);
    if (events & READ_END) reader.onEnd(trailers, (events & READ_MORE_FOLLOWS) !== 0);
  }
}

/**
 * Reads the two options that choose how strict the parser is.
 * @param {{ insecureHTTPParser?: any, httpValidation?: any }} options
 * @returns {boolean | undefined}
 */
function isLenient({ insecureHTTPParser, httpValidation }) {
  if (insecureHTTPParser !== undefined) validateBoolean(insecureHTTPParser, 'options.insecureHTTPParser');
  if (httpValidation === undefined) return insecureHTTPParser;
  validateOneOf(httpValidation, 'options.httpValidation', ['strict', 'relaxed', 'insecure']);
  if (httpValidation === 'relaxed') throw require('../../runtime/errors.js').notImplemented("httpValidation: 'relaxed'");
  return httpValidation === 'insecure';
}

module.exports = { Reader, isLenient, kReader, maxHeaderSize, methodNames, parseError };
