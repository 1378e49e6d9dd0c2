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

module.exports = { SyncWritable };
