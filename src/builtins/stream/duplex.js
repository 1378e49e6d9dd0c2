'use strict';
const { Stream, defineMembers, extend } = require('./base.js');
const { Readable, addReadingSide, startReadingSide } = require('./readable.js');
const { NO_OPTIONS, begin } = require('./side.js');
const { addWritingSide, startWritingSide, writingMembers } = require('./writable.js');

/** @param {any} stream */
function startBothSides(stream) {
  startReadingSide(stream);
  startWritingSide(stream);
}

/** @this {any} @param {any} [options] @returns {any} */
function Duplex(options) {
  if (!(this instanceof Duplex)) return new /** @type {any} */ (Duplex)(options);
  const self = /** @type {any} */ (this);
  options ??= NO_OPTIONS;
  Stream.call(self, options);
  addReadingSide(self, options, true);
  addWritingSide(self, options, true);
  self.allowHalfOpen = options.allowHalfOpen !== false;
  if (options.readable === false) Object.assign(self._readableState, { readable: false, ended: true, endEmitted: true });
  if (options.writable === false)
    Object.assign(self._writableState, { writable: false, ending: true, ended: true, finished: true });
  begin(self, options, startBothSides);
}
extend(Duplex, Readable);

defineMembers(Duplex, writingMembers);
defineMembers(Duplex, {
  get destroyed() {
    return Boolean(this._readableState?.destroyed && this._writableState?.destroyed);
  },
  set destroyed(value) {
    if (this._readableState && this._writableState) this._readableState.destroyed = this._writableState.destroyed = value;
  },
});

Object.assign(Duplex, {
  /** @type {(body: unknown) => unknown} */
  from: (body) => require('./duplex-from.js').duplexFrom(body, 'body'),
  /** @type {(pair: unknown, options?: object) => unknown} */
  fromWeb: (pair, options) => require('./from-web.js').duplexFromWeb(pair, options),
  /** @type {(stream: unknown, options?: object) => unknown} */
  toWeb: (stream, options) => require('./to-web.js').duplexToWeb(stream, options),
});

module.exports = { Duplex };
