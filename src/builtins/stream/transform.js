// A duplex whose output is made from its input. A write is held, unanswered, while the output is full.
'use strict';
const { nextTick } = require('../../runtime/dispatch.js');
const { defineMembers, extend } = require('./base.js');
const { Duplex } = require('./duplex.js');

const kHeld = Symbol('kCallback');

/** @this {any} @param {any} [options] @returns {any} */
function Transform(options) {
  if (!(this instanceof Transform)) return new /** @type {any} */ (Transform)(options);
  const self = /** @type {any} */ (this);
  // With no room for output, input must not pile up either.
  if ((options?.highWaterMark ?? options?.readableHighWaterMark) === 0) {
    options = {
      ...options,
      highWaterMark: null,
      readableHighWaterMark: 0,
      writableHighWaterMark: options.writableHighWaterMark || 0,
    };
  }
  Duplex.call(self, options);
  self._readableState.sync = false;
  self[kHeld] = null;
  if (typeof options?.transform === 'function') self._transform = options.transform;
  if (typeof options?.flush === 'function') self._flush = options.flush;
  self.on('prefinish', flushAfterOwnFinal);
}
extend(Transform, Duplex);

/** @this {any} @param {Function} [callback] */
function flush(callback) {
  /** @param {unknown} [error] @param {unknown} [chunk] */
  const conclude = (error, chunk) => {
    if (error) return void (callback ? callback(error) : this.destroy(error));
    if (chunk != null) this.push(chunk);
    this.push(null);
    return void callback?.();
  };
  if (typeof this._flush === 'function' && !this.destroyed) this._flush(conclude);
  else conclude();
}

/** @this {any} */
function flushAfterOwnFinal() {
  if (this._final !== flush) flush.call(this);
}

defineMembers(Transform, {
  _final: flush,
  _transform() {
    throw require('./faults.js').missingMethod('_transform()');
  },

  /** @param {unknown} chunk @param {string} encoding @param {Function} callback */
  _write(chunk, encoding, callback) {
    const output = this._readableState;
    const before = output.length;
    this._transform(chunk, encoding, (/** @type {unknown} */ error, /** @type {unknown} */ result) => {
      if (error) return void callback(error);
      if (result != null) this.push(result);
      // The end of the output has to be seen before more input is.
      if (output.ended) nextTick(callback);
      else if (this._writableState.ended || output.length === before || output.length < output.highWaterMark) callback();
      else this[kHeld] = callback;
      return undefined;
    });
  },

  _read() {
    const held = this[kHeld];
    this[kHeld] = null;
    held?.();
  },
});

/** @this {any} @param {any} [options] @returns {any} */
function PassThrough(options) {
  if (!(this instanceof PassThrough)) return new /** @type {any} */ (PassThrough)(options);
  Transform.call(this, options);
}
extend(PassThrough, Transform);

/** @param {unknown} chunk @param {string} _encoding @param {Function} callback */
PassThrough.prototype._transform = function _transform(chunk, _encoding, callback) {
  callback(null, chunk);
};

module.exports = { PassThrough, Transform };
