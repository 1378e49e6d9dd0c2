// Each part loads on first use: a program that only writes to stdout needs one of them.
'use strict';
const { defineLazy } = require('../../runtime/lazy.js');
const { Stream, asBuffer } = require('./base.js');

// By the script that exports them.
const PARTS = {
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
};
for (const [script, names] of Object.entries(PARTS)) {
  for (const name of names.split(' ')) defineLazy(Stream, name, () => require(`builtins/stream/${script}`)[name]);
}
defineLazy(Stream, 'promises', () => require('./promises.js'));

module.exports = Object.assign(Stream, {
  Stream,
  _isArrayBufferView: ArrayBuffer.isView,
  _isUint8Array: (/** @type {unknown} */ value) => require('util').types.isUint8Array(value),
  _uint8ArrayToBuffer: asBuffer,
});
