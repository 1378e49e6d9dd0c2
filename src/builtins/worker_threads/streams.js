// A worker's standard streams, each over a line: chunks and then null go one way, and counts of what was read come back.
'use strict';
const { Readable, Writable } = require('stream');
const { nextTick } = require('../../runtime/dispatch.js');

/** @typedef {import('./line.js').Line} Line */

const MOST_UNREAD = 1 << 20;

/** @param {Line} line @param {boolean} keepsAlive Whether reading keeps the loop alive. */
function readableOn(line, keepsAlive) {
  let unreported = 0;
  function report() {
    if (unreported < MOST_UNREAD / 4) return;
    line.post(unreported);
    unreported = 0;
  }
  const stream = new Readable({
    read() {
      line.setReferenced(keepsAlive);
      report();
    },
  });
  stream.on('pause', () => line.setReferenced(false));
  stream.on('resume', () => line.setReferenced(keepsAlive));
  line.onMessage = (chunk) => {
    if (chunk === null) return line.close();
    unreported += chunk.length;
    return stream.push(chunk) && report();
  };
  line.onClose = () => stream.push(null);
  if (line.isOpen()) line.setDelivering(true);
  else line.onClose();
  return stream;
}

/** Every chunk is sent at once, so that no ending of the thread can lose it. A writer is still told when to wait. */
class WritableOnLine extends Writable {
  #line;
  #unread = 0;
  #owesDrain = false;

  /** @param {Line} line */
  constructor(line) {
    super({ decodeStrings: false });
    this.#line = line;
    line.onMessage = (count) => {
      this.#unread -= count;
      if (!this.#owesDrain || this.#unread >= MOST_UNREAD) return;
      this.#owesDrain = false;
      line.setReferenced(false);
      this.emit('drain');
    };
    line.setDelivering(true);
  }

  /** @param {unknown[]} args */
  write(...args) {
    const hasRoom = super.write(...args);
    if (this.#unread < MOST_UNREAD) return hasRoom;
    this.#owesDrain = true;
    nextTick(() => this.#line.setReferenced(this.#owesDrain && this.listenerCount('drain') > 0));
    return false;
  }

  /** @param {any} chunk @param {string} encoding @param {() => void} callback */
  _write(chunk, encoding, callback) {
    const isText = typeof chunk === 'string';
    // A view would take the whole of its buffer along.
    const sent =
      isText && encoding === 'utf8' ? chunk : new Uint8Array(isText ? require('buffer').Buffer.from(chunk, encoding) : chunk);
    this.#unread += sent.length;
    this.#line.post(sent);
    callback();
  }

  /** @param {() => void} callback */
  _final(callback) {
    this.#line.post(null);
    callback();
  }
}

/** A worker's output goes straight to the descriptor until its parent asks for it. */
class WorkerOutput extends WritableOnLine {
  /** @param {Line} line @param {number} fd */
  constructor(line, fd) {
    super(line);
    this.fd = fd;
  }

  /** @param {any} chunk @param {string} encoding @param {() => void} callback */
  _write(chunk, encoding, callback) {
    if (require('./thread.js').isCaptured(this.fd)) super._write(chunk, encoding, callback);
    else require('../stream/sync-writable.js').SyncWritable.prototype._write.call(this, chunk, encoding, callback);
  }
}

/** @param {number} fd @returns process.stdin, stdout or stderr in a worker. */
function standardStream(fd) {
  const { STREAM_NAMES, inherited } = require('./thread.js');
  const line = inherited.lines[STREAM_NAMES[fd]];
  if (line === undefined) return Readable.from([], { objectMode: false });
  return fd === 0 ? readableOn(line, true) : new WorkerOutput(line, fd);
}

module.exports = { WritableOnLine, readableOn, standardStream };
