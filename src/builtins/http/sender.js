// The way from an OutgoingMessage to its socket: straight to sender.c where it can, and else through a queue or `socket.write`.
'use strict';
const { Buffer } = require('buffer');
const { nextTick } = require('../../runtime/dispatch.js');
const { directHandle, kTimer, whenDrained } = require('../net/socket.js');
const { netError, syscallError } = require('../net/support.js');
const { send, render, slots, constants } = binding('http_sender');
const { WROTE_CHUNKED, WROTE_LAST, WROTE_KEEP_ALIVE } = constants;
const { SEND_HEAD, SEND_CHUNKED, SEND_END, SEND_HOLD } = constants;
const { SLOT_STATUS, SLOT_LENGTH, SLOT_KEEP_ALIVE_SECONDS, SLOT_MOST_REQUESTS } = constants;

/** The bytes go as they are, ahead of any head. */
const SEND_RAW = 1 << 24;

/** @typedef {string | Uint8Array} Data A string goes as UTF-8. */
/** @typedef {(error?: Error | null) => void} Callback */

/** The pieces written in one tick, which leave together. */
class Batch {
  constructor() {
    this.size = 0;
    this.ends = false;
    /** @type {Callback[]} */
    this.callbacks = [];
  }

  /** @param {Data} data @param {number} mode @param {Callback | undefined} callback */
  add(data, mode, callback) {
    this.size += data.length;
    this.ends = (mode & SEND_END) !== 0;
    if (callback) this.callbacks.push(callback);
    return this;
  }
}

/** What a message has of sending is kept here, where its shape is the same whatever programs do to the message's. */
class Sender {
  /** @param {any} message */
  constructor(message) {
    this.message = message;
    /** @type {string | null} With `fields`, `wishes` and `status`, the head once it is settled. */
    this.line = null;
    this.fields = '';
    this.wishes = 0;
    this.status = 0;
    /** @type {string | null} The head's text, if a program has asked for it or supplied it. */
    this.text = null;
    this.headLeft = false;
    /** @type {{ data: Data, mode: number, callback: Callback | undefined }[] | null} What waits for a socket. */
    this.queue = null;
    /** @type {Batch | null} */
    this.batch = null;
    /** Written, and not yet taken by the kernel. */
    this.pending = 0;
    this.needsDrain = false;
    /** Whether all of the message has gone, and its callbacks may run. */
    this.isFlushed = false;
  }

  describeHead() {
    const { message } = this;
    const keepAliveMs = message._keepAliveTimeout;
    slots[SLOT_STATUS] = this.status;
    slots[SLOT_LENGTH] = message._contentLength ?? 0;
    slots[SLOT_KEEP_ALIVE_SECONDS] = keepAliveMs ? keepAliveMs / 1000 : -1;
    slots[SLOT_MOST_REQUESTS] = message._maxRequestsPerSocket || 0;
  }

  /** @returns {number} What came of the head that C has just written. */
  noteHead() {
    const { message } = this;
    const wrote = slots[0] | 0;
    message.chunkedEncoding = (wrote & WROTE_CHUNKED) !== 0;
    message.shouldKeepAlive = (wrote & WROTE_KEEP_ALIVE) !== 0;
    if (wrote & WROTE_LAST) message._last = true;
    return wrote;
  }

  /** Fills `text`. @returns {number} As `noteHead` does. */
  renderHead() {
    this.describeHead();
    const bytes = render(undefined, this.wishes | SEND_HEAD, this.line, this.fields, '');
    const wrote = this.headLeft ? 0 : this.noteHead();
    this.text = Buffer.from(bytes).latin1Slice();
    return wrote;
  }

  /**
   * @param {Data} data
   * @param {number} mode SEND_ flags.
   * @param {Callback} [callback]
   */
  write(data, mode, callback) {
    const { message } = this;
    const { socket } = message;
    if (socket?.destroyed) return;
    this.pending += data.length;
    if (this.queue === null && socket && socket._httpMessage === message && socket.writable) {
      return this.transmit(socket, data, mode, callback);
    }
    (this.queue ??= []).push({ data, mode, callback });
    message[kConnection]?.noteQueued(data.length);
  }

  /** The message has been given its socket. */
  flushQueue() {
    const { queue, message } = this;
    const { socket } = message;
    if (queue === null || !socket?.writable) return;
    this.queue = null;
    for (let i = 0; i < queue.length; i++) {
      const { data, mode, callback } = queue[i];
      this.transmit(socket, data, i < queue.length - 1 ? mode | SEND_HOLD : mode, callback);
    }
  }

  /** @param {any} socket @param {Data} data @param {number} mode @param {Callback | undefined} callback */
  transmit(socket, data, mode, callback) {
    const handle = directHandle(socket);
    if (handle === null) return this.writeThrough(socket, data, mode, new Batch().add(data, mode, callback));
    const queued = this.sendDirectly(handle, data, mode);
    if (socket[kTimer]) socket._unrefTimer();
    if (queued === 0 && mode & SEND_END && this.batch === null && callback === undefined) {
      this.pending -= data.length;
      return nextTick(finish, this);
    }
    if (this.batch === null) nextTick(flushBatch, this, socket);
    (this.batch ??= new Batch()).add(data, mode, callback);
    if (queued < 0) socket.destroy(syscallError(queued, 'write'));
  }

  /** @param {number} mode Whether the head must go ahead of such a piece. */
  owesHead(mode) {
    return !this.headLeft && this.line !== null && !(mode & SEND_RAW);
  }

  /** @returns {Buffer} The head, to be written on its own. */
  takeHead() {
    if (this.text === null) this.renderHead();
    this.headLeft = true;
    return Buffer.from(/** @type {string} */ (this.text), 'latin1');
  }

  /** @param {number} mode @returns {number} With how a piece is framed now that the head has left. */
  framed(mode) {
    const { message } = this;
    return message.chunkedEncoding && message._hasBody && !(mode & SEND_RAW) ? mode | SEND_CHUNKED : mode;
  }

  /**
   * @param {import('../net/handle.js').StreamHandle} handle
   * @param {Data} data
   * @param {number} mode
   * @returns {number} How many bytes are queued, or a negative errno.
   */
  sendDirectly(handle, data, mode) {
    const trailers = this.message._trailer;
    if (this.owesHead(mode)) {
      // One call carries a head or trailers, not both.
      if (this.text !== null || trailers !== '') handle.write(this.takeHead(), true);
      else {
        this.describeHead();
        const queued = send(handle.native, mode | this.wishes | SEND_HEAD, this.line, this.fields, data);
        this.noteHead();
        this.headLeft = true;
        return queued;
      }
    }
    return send(handle.native, this.framed(mode), '', trailers, data);
  }

  /** @param {any} socket @param {Data} data @param {number} mode @param {Batch} batch */
  writeThrough(socket, data, mode, batch) {
    const head = this.owesHead(mode) ? this.takeHead() : null;
    const framing = this.framed(mode);
    let piece = framing & SEND_CHUNKED ? Buffer.from(render(undefined, framing, '', this.message._trailer, data)) : data;
    socket.cork?.();
    // Adapters that stand in for a socket expect text to come with the head, and bytes apart from it.
    if (head !== null && typeof data === 'string') piece = Buffer.concat([head, Buffer.from(piece)]);
    else if (head !== null) socket.write(head);
    socket.write(piece, 'utf8', (/** @type {Error} */ error) => this.settle(batch, error));
    socket.uncork?.();
  }

  /** @param {Batch} batch @param {Error | null | undefined} error */
  settle(batch, error) {
    const { message } = this;
    this.pending -= batch.size;
    if (this.needsDrain && this.pending === 0 && !error && !message.finished) {
      this.needsDrain = false;
      message.emit('drain');
    }
    if (batch.ends && !error) this.isFlushed = true;
    for (const callback of batch.callbacks) callback(error ?? null);
    if (batch.ends && !error) finish(this);
  }
}

/** @param {Sender} sender @param {any} socket */
function flushBatch(sender, socket) {
  const batch = /** @type {Batch} */ (sender.batch);
  sender.batch = null;
  if (!socket._handle) {
    const destroyed = () => netError('ERR_STREAM_DESTROYED', 'Cannot call write after a stream was destroyed');
    return sender.settle(batch, socket.errored ?? (batch.ends ? null : destroyed()));
  }
  const queued = socket._handle.flush();
  if (queued === 0) return sender.settle(batch, null);
  const done = (/** @type {Error | null | undefined} */ error) => {
    if (error) socket.destroy(error);
    sender.settle(batch, error);
  };
  if (queued < 0) done(syscallError(queued, 'write'));
  else whenDrained(socket, done);
}

/** On a response: its connection, which hears of what is queued, and emits its `finish`. */
const kConnection = Symbol('connection');

/** @param {Sender} sender */
function finish(sender) {
  const { message } = sender;
  sender.isFlushed = true;
  if (message.socket?._hadError) return;
  if (message[kConnection]) message[kConnection].finishResponse(message);
  else message.emit('finish');
}

module.exports = { SEND_RAW, Sender, kConnection };
