// A stream whose write() returns only once the descriptor has taken everything, so that no exit can cut output short.
'use strict';
const { extend } = require('./base.js');
const { Writable } = require('./writable.js');
const { writeAll } = binding('runtime');

/** @this {any} @param {number} fd */
function SyncWritable(fd) {
  Writable.call(this, { decodeStrings: false });
  this.fd = fd;
  this.readable = false;
}
extend(SyncWritable, Writable);

/** @param {string | Uint8Array} chunk @param {string} encoding @param {(error?: Error) => void} callback */
SyncWritable.prototype._write = function _write(chunk, encoding, callback) {
  const isReady = typeof chunk !== 'string' || encoding === 'utf8';
  const status = writeAll(this.fd, isReady ? chunk : require('buffer').Buffer.from(chunk, encoding));
  if (status === 0) return callback();
  const { errnoError, syscallError } = require('../../runtime/errors.js');
  return callback((binding('tty').kindOf(this.fd) === 'file' ? errnoError : syscallError)(status, 'write'));
};

// Programs call these on the standard streams, which are sockets in Node. Nothing is ever pending here, so they have no effect.
SyncWritable.prototype.ref = SyncWritable.prototype.unref = function () {
  return this;
};

const { _write, write } = /** @type {any} */ (SyncWritable.prototype);

/**
 * Skips the stream when no program could tell: it is one of these, unpatched, with nothing waiting.
 * @param {any} stream @param {string} text
 * @returns {boolean} False if the text has to go through write(), which then reports any failure.
 */
function writeDirectly(stream, text) {
  if (stream._write !== _write || stream.write !== write) return false;
  const { corked, defaultEncoding, length } = stream._writableState;
  return corked === 0 && length === 0 && defaultEncoding === 'utf8' && stream.writable && writeAll(stream.fd, text) === 0;
}

module.exports = { SyncWritable, writeDirectly };
