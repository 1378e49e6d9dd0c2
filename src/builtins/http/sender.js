// The way from an OutgoingMessage to its socket: straight to sender.c where it can, and else through a queue or `socket.write`.
'use strict';
const { Buffer } = require('buffer');
const { nextTick } = require('../../runtime/dispatch.js');
const { directHandle, kTimer, whenDrained } = require('../net/socket.js');
const { netError, syscallError } = require('../net/support.js');
const { send, render, slots, constants } = binding('http_sender');
const { HEAD_NO_BODY, WROTE_CHUNKED, WROTE_LAST, WROTE_KEEP_ALIVE } = constants;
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
    const result = this.frame(handle, data, mode);
    if (socket[kTimer]) socket._unrefTimer();
    const ends = (mode & SEND_END) !== 0;
    if (result === 0 && ends && this.batch === null) {
      this.pending -= data.length;
      return nextTick(finish, this.message);
    }

    const isNew = handle === null || this.batch === null;
    const batch = isNew ? new Batch() : /** @type {Batch} */ (this.batch);
    batch.size += data.length;
    batch.ends = ends;
    if (callback) batch.callbacks.push(callback);
    if (typeof result !== 'number') socket.write(result, (/** @type {Error} */ error) => this.settle(batch, error));
    else if (result < 0) socket.destroy(syscallError(result, 'write'));
    if (handle === null || !isNew) return;
    this.batch = batch;
    nextTick(flushBatch, this, socket);
  }

  /**
   * @param {import('../net/handle.js').StreamHandle | null} handle
   * @param {Data} data
   * @param {number} mode
   * @returns {number | Buffer} What sending gave or, with no handle, the bytes to write.
   */
  frame(handle, data, mode) {
    const { message } = this;
    if (mode & SEND_RAW) return handle === null ? Buffer.from(data) : handle.write(data, false);
    let fields = mode & SEND_END ? message._trailer : '';
    let textBefore = null;
    const line = this.line ?? '';
    if (!this.headLeft && this.line !== null) {
      // One call carries a head or trailers, not both.
      if (fields !== '' && this.text === null) this.renderHead();
      this.headLeft = true;
      if (this.text !== null) textBefore = Buffer.from(this.text, 'latin1');
      else {
        mode |= this.wishes | SEND_HEAD;
        fields = this.fields;
        this.describeHead();
      }
    }
    if (!(mode & SEND_HEAD) && message.chunkedEncoding) mode |= SEND_CHUNKED;
    if (!message._hasBody) mode |= HEAD_NO_BODY;
    if (textBefore !== null) handle?.write(textBefore, true);
    const result =
      handle === null ? render(undefined, mode, line, fields, data) : send(handle.native, mode, line, fields, data);
    if (mode & SEND_HEAD) this.noteHead();
    if (handle !== null) return result;
    return textBefore === null ? Buffer.from(result) : Buffer.concat([textBefore, Buffer.from(result)]);
  }

  /** @param {Batch} batch @param {Error | null | undefined} error */
  settle(batch, error) {
    const { message } = this;
    this.pending -= batch.size;
    if (this.needsDrain && this.pending === 0 && !error && !message.finished) {
      this.needsDrain = false;
      message.emit('drain');
    }
    for (const callback of batch.callbacks) callback(error ?? null);
    if (batch.ends) finish(message);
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

/** @param {any} message */
function finish(message) {
  if (message.socket?._hadError) return;
  if (message[kConnection]) message[kConnection].finishResponse(message);
  else message.emit('finish');
}

module.exports = { SEND_RAW, Sender, kConnection };
