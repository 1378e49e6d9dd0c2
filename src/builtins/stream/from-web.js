// Node streams made of web streams.
'use strict';
const { nextTick } = require('../../runtime/dispatch.js');
const { invalidArgType, invalidArgValue } = require('../../runtime/errors.js');
const { validateBoolean, validateObject } = require('../../runtime/validate.js');
const { Duplex, Readable, Writable } = require('stream');
const web = require('stream/web');
const { prematureClose } = require('./faults.js');

/**
 * What a callback throws must be an uncaught exception, not a rejection.
 * @param {Promise<unknown>} promise @param {Function} callback @param {unknown} [otherwise] What it is given on success.
 */
function callBack(promise, callback, otherwise) {
  promise.then(
    () => nextTick(callback, otherwise),
    (error) => nextTick(callback, otherwise ?? error),
  );
}

/** @param {unknown} value @param {string} name @param {'ReadableStream' | 'WritableStream'} type */
function checkWebStream(value, name, type) {
  if (!(value instanceof web[type])) throw invalidArgType(name, type, value);
}

/** @param {any} options */
function settingsOf(options) {
  validateObject(options, 'options');
  const { highWaterMark, encoding, signal, objectMode = false, decodeStrings = true, allowHalfOpen = false } = options;
  validateBoolean(objectMode, 'options.objectMode');
  validateBoolean(decodeStrings, 'options.decodeStrings');
  if (encoding !== undefined && !require('buffer').Buffer.isEncoding(encoding))
    throw invalidArgValue('options.encoding', encoding);
  return { highWaterMark, encoding, signal, objectMode, decodeStrings, allowHalfOpen };
}

/** @param {any} Type @param {any} source A ReadableStream. @param {any} target A WritableStream. @param {object} options */
function adapt(Type, source, target, options) {
  const settings = settingsOf(options);
  let reader = source?.getReader();
  let writer = target?.getWriter();
  const [from, to] = [reader, writer];
  const stream = new Type({
    ...settings,
    read() {
      from.read().then(
        (/** @type {any} */ { value, done }) => stream.push(done ? null : value),
        (/** @type {unknown} */ error) => stream.destroy(error),
      );
    },
    /** @param {any} chunk @param {string} _encoding @param {Function} callback */
    write(chunk, _encoding, callback) {
      callBack(
        to.ready.then(() => to.write(chunk)),
        callback,
      );
    },
    /** @param {Function} callback */
    final(callback) {
      if (writer) callBack(writer.close(), callback);
    },
    /** @param {unknown} error @param {Function} callback */
    destroy(error, callback) {
      if (!reader && !writer) callback(error);
      else
        callBack(
          Promise.all([error ? writer?.abort(error) : writer?.close(), reader?.cancel(error)]).catch(() => {}),
          callback,
          error,
        );
    },
  });
  /** @param {unknown} error */
  function onFailed(error) {
    nextTick(() => stream.destroy(error));
  }
  reader?.closed.then(
    () => (reader = undefined),
    (/** @type {unknown} */ error) => ((reader = undefined), onFailed(error)),
  );
  writer?.closed.then(
    () => ((writer = undefined), stream.writableEnded || onFailed(prematureClose())),
    (/** @type {unknown} */ error) => ((writer = undefined), onFailed(error)),
  );
  return stream;
}

/** @param {unknown} source */
function readableFromWeb(source, options = {}) {
  checkWebStream(source, 'readableStream', 'ReadableStream');
  return adapt(Readable, source, undefined, options);
}

/** @param {unknown} target */
function writableFromWeb(target, options = {}) {
  checkWebStream(target, 'writableStream', 'WritableStream');
  return adapt(Writable, undefined, target, options);
}

/** @param {any} pair */
function duplexFromWeb(pair = {}, options = {}) {
  validateObject(pair, 'pair');
  checkWebStream(pair.readable, 'pair.readable', 'ReadableStream');
  checkWebStream(pair.writable, 'pair.writable', 'WritableStream');
  return adapt(Duplex, pair.readable, pair.writable, options);
}

module.exports = { duplexFromWeb, readableFromWeb, writableFromWeb };
