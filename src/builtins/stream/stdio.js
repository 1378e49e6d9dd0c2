// process.stdin, process.stdout and process.stderr.
'use strict';
const { nextTick } = require('../../runtime/dispatch.js');
const { settings } = require('../../runtime/settings.js');
const { kindOf } = binding('tty');

/** @type {any[]} By descriptor. */
const made = [];

/** @param {number} fd */
function makeOutput(fd) {
  const kind = kindOf(fd);
  const stream = kind === 'tty' ? new (require('tty').WriteStream)(fd) : new (require('./sync-writable.js').SyncWritable)(fd);
  if (kind === 'tty') require('process').on('SIGWINCH', () => stream._refreshSize());
  return Object.assign(stream, {
    _type: kind === 'file' ? 'fs' : kind,
    _isStdio: true,
    destroySoon: stream.destroy,
    // The descriptor is never closed, so the stream stays usable after an error or end().
    /** @param {unknown} error @param {(error: unknown) => void} callback */
    _destroy(error, callback) {
      callback(error);
      stream._undestroy();
    },
  });
}

function makeInput() {
  const kind = require('process').channel?.fd === 0 ? 'channel' : kindOf(0);
  if (kind === 'file') return new (require('fs').ReadStream)(null, { fd: 0, autoClose: false });
  if (kind !== 'tty' && kind !== 'pipe' && kind !== 'tcp') return require('stream').Readable.from([], { objectMode: false });
  const stream =
    kind === 'tty'
      ? new (require('tty').ReadStream)(0)
      : new (require('net').Socket)({ fd: 0, readable: true, writable: false, manualStart: true });
  stream.on('pause', () => nextTick(releaseInput, stream));
  return stream;
}

/** Paused input must neither keep the program alive nor take what a child process should read. @param {any} stream */
function releaseInput(stream) {
  if (stream.readableFlowing || !stream._handle?.reading || stream.listenerCount('readable') > 0) return;
  stream._handle.readStop();
  stream._readableState.reading = false;
}

/** @param {number} fd */
function make(fd) {
  if (settings.threadId) return require('../worker_threads/streams.js').standardStream(fd);
  return fd === 0 ? Object.assign(makeInput(), { fd }) : makeOutput(fd);
}

module.exports = {
  isMade: (/** @type {number} */ fd) => made[fd] !== undefined,
  stdin: () => (made[0] ??= make(0)),
  stdout: () => (made[1] ??= make(1)),
  stderr: () => (made[2] ??= make(2)),
};
