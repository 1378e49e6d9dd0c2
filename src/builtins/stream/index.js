// Each part loads on first use: a program that only writes to stdout needs one of them.
'use strict';
const { defineLazy, defineLazyParts } = require('../../runtime/lazy.js');
const { Stream, asBuffer } = require('./base.js');

defineLazyParts(Stream, 'builtins/stream', {
  status: 'isDestroyed isDisturbed isErrored isReadable isWritable',
  readable: 'Readable',
  writable: 'Writable',
  duplex: 'Duplex',
  transform: 'Transform PassThrough',
  pair: 'duplexPair',
  pipeline: 'pipeline',
  finished: 'addAbortSignal finished destroy',
  compose: 'compose',
  side: 'setDefaultHighWaterMark getDefaultHighWaterMark',
});
defineLazy(Stream, 'promises', () => require('./promises.js'));

module.exports = Object.assign(Stream, {
  Stream,
  _isArrayBufferView: ArrayBuffer.isView,
  _isUint8Array: (/** @type {unknown} */ value) => require('util').types.isUint8Array(value),
  _uint8ArrayToBuffer: asBuffer,
});
