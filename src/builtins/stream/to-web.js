// Web streams made of Node streams.
'use strict';
const { AbortError, invalidArgType } = require('../../runtime/errors.js');
const { validateObject, validateOneOf } = require('../../runtime/validate.js');
const { ReadableStream, WritableStream } = /** @type {any} */ (require('stream/web'));
const { destroy, finished } = require('./finished.js');
const { isReadable, isWritable } = require('./status.js');

/** @param {any} stream @param {object} sides @param {(error: unknown) => void} callback */
function whenOver(stream, sides, callback) {
  finished(stream, sides, (/** @type {any} */ error) =>
    callback(error?.code === 'ERR_STREAM_PREMATURE_CLOSE' ? new AbortError(undefined, { cause: error }) : error),
  );
}

/** @param {boolean} objectMode @param {number} highWaterMark */
const strategyFor = (objectMode, highWaterMark) =>
  objectMode
    ? { highWaterMark }
    : { highWaterMark, size: (/** @type {any} */ chunk) => chunk?.byteLength ?? chunk?.length ?? 1 };

/** @param {any} stream @param {any} options */
function readableToWeb(stream, options = {}) {
  if (typeof stream?._readableState !== 'object') throw invalidArgType('streamReadable', 'stream.Readable', stream);
  validateObject(options, 'options');
  const { type } = options;
  if (type !== undefined) validateOneOf(type, 'options.type', ['bytes', undefined]);
  const { readableObjectMode: objectMode, readableHighWaterMark: highWaterMark } = stream;
  let isCanceled = false;

  /** @param {any} controller */
  function start(controller) {
    if (!isReadable(stream)) return void (stream.errored ? controller.error(stream.errored) : controller.close());
    stream.pause();
    whenOver(stream, { writable: false }, (error) => {
      if (error) return void controller.error(error);
      if (isCanceled) return undefined;
      controller.close();
      return void controller.byobRequest?.respond(0);
    });
    return void stream.on('data', (/** @type {any} */ chunk) => {
      if (isCanceled) return;
      // A Buffer may share its memory with others, which the reader must not see or take.
      controller.enqueue(!objectMode && typeof chunk !== 'string' ? new Uint8Array(chunk) : chunk);
      if (controller.desiredSize <= 0) stream.pause();
    });
  }
  /** @param {unknown} reason */
  function cancel(reason) {
    isCanceled = true;
    destroy(stream, reason);
  }
  const strategy = options.strategy ?? strategyFor(objectMode || type === 'bytes', highWaterMark);
  return new ReadableStream({ type, start, pull: () => void stream.resume(), cancel }, strategy);
}

/** @param {any} stream */
function writableToWeb(stream) {
  if (typeof stream?.write !== 'function' || typeof stream.on !== 'function')
    throw invalidArgType('streamWritable', 'stream.Writable', stream);
  if (!isWritable(stream)) {
    const closed = new WritableStream();
    closed.close();
    return closed;
  }
  /** @type {PromiseWithResolvers<void> | undefined} The write or close that is under way. */
  let waiter;
  const wait = () => (waiter = Promise.withResolvers()).promise;
  let isClosing = false;

  const sink = {
    /** @param {any} controller */
    start(controller) {
      stream.on('drain', () => isClosing || waiter?.resolve());
      whenOver(stream, { readable: false }, (error) => {
        if (!error && isClosing) return waiter?.resolve();
        const cause = error ?? new AbortError();
        waiter?.reject(cause);
        return controller.error(cause);
      });
    },
    /** @param {any} chunk */
    write(chunk) {
      const value = !stream.writableObjectMode && chunk instanceof ArrayBuffer ? new Uint8Array(chunk) : chunk;
      return stream.write(value) ? undefined : wait();
    },
    close() {
      if (stream.writableEnded) return undefined;
      isClosing = true;
      stream.end();
      return wait();
    },
    /** @param {unknown} reason */
    abort: (reason) => destroy(stream, reason),
  };
  return new WritableStream(sink, strategyFor(stream.writableObjectMode, stream.writableHighWaterMark));
}

/** @param {any} duplex @param {any} options */
function duplexToWeb(duplex, options = {}) {
  if (typeof duplex?._writableState !== 'object' || typeof duplex._readableState !== 'object') {
    throw invalidArgType('duplex', 'stream.Duplex', duplex);
  }
  validateObject(options, 'options');
  return { writable: writableToWeb(duplex), readable: readableToWeb(duplex, { type: options.readableType ?? options.type }) };
}

module.exports = { duplexToWeb, readableToWeb, writableToWeb };
