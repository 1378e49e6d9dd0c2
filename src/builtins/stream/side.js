// What the reading and the writing side of a stream share: their settings, and being constructed, failing and being destroyed.
// A duplex keeps the two copies of that state in step. Packages read and set its fields, so the names are fixed.
'use strict';
const { captureRejectionSymbol } = require('events');
const { nextTick } = require('../../runtime/dispatch.js');

const errors = () => require('../../runtime/errors.js');
const faults = () => require('./faults.js');

const defaultMarks = { bytes: 64 * 1024, objects: 16 };

/** @param {boolean} objectMode */
const getDefaultHighWaterMark = (objectMode) => (objectMode ? defaultMarks.objects : defaultMarks.bytes);

/** @param {boolean} objectMode @param {number} value */
function setDefaultHighWaterMark(objectMode, value) {
  require('../../runtime/validate.js').validateInteger(value, 'value', 0);
  defaultMarks[objectMode ? 'objects' : 'bytes'] = value;
}

/** @param {any} options @param {boolean} objectMode @param {string | undefined} sideOption Its name for one side of a duplex. */
function highWaterMarkOf(options, objectMode, sideOption) {
  const mark = options.highWaterMark ?? (sideOption && options[sideOption]);
  if (mark == null) return getDefaultHighWaterMark(objectMode);
  if (!Number.isInteger(mark) || mark < 0) throw errors().invalidArgValue(`options.${sideOption ?? 'highWaterMark'}`, mark);
  return mark;
}

/** @param {string} encoding */
function checkEncoding(encoding) {
  if (encoding !== 'utf8' && !require('buffer').Buffer.isEncoding(encoding)) throw errors().unknownEncoding(encoding);
  return encoding;
}

const NO_OPTIONS = Object.freeze({});

/**
 * The last step of every stream's constructor.
 * @param {any} stream @param {any} options
 * @param {(stream: any) => void} onReady Runs once the stream's own _construct has called back, if it has one.
 */
function begin(stream, options, onReady) {
  if (options !== NO_OPTIONS) {
    if (typeof options.destroy === 'function') stream._destroy = options.destroy;
    if (typeof options.construct === 'function') stream._construct = options.construct;
    if (options.signal) require('./finished.js').addAbortSignal(options.signal, stream);
  }
  if (typeof stream._construct !== 'function') return;
  setOnBoth(stream, 'constructed', false);
  // A stream that runs both the Readable and the Writable constructor is still constructed once.
  const pending = underConstruction.get(stream);
  if (pending) return void pending.onReady.push(onReady);
  underConstruction.set(stream, { onReady: [onReady] });
  nextTick(construct, stream);
}

/** @type {WeakMap<object, { onReady: Function[], teardown?: (error: unknown) => void }>} */
const underConstruction = new WeakMap();

/** @param {any} stream */
function construct(stream) {
  /** @param {unknown} error */
  function conclude(error) {
    const pending = underConstruction.get(stream);
    if (!pending) return fail(stream, error ?? faults().calledTwice());
    underConstruction.delete(stream);
    setOnBoth(stream, 'constructed', true);
    if (pending.teardown) pending.teardown(error);
    else if (error) fail(stream, error, true);
    else for (const onReady of pending.onReady) onReady(stream);
    return undefined;
  }
  try {
    stream._construct((/** @type {unknown} */ error) => nextTick(conclude, error));
  } catch (error) {
    nextTick(conclude, error);
  }
}

/** @param {any} stream @param {string} field @param {unknown} value */
function setOnBoth(stream, field, value) {
  if (stream._readableState) stream._readableState[field] = value;
  if (stream._writableState) stream._writableState[field] = value;
}

/** The first error is the one that is kept. @param {any} stream @param {unknown} error */
function noteError(stream, error) {
  if (stream._readableState) stream._readableState.errored ||= error;
  if (stream._writableState) stream._writableState.errored ||= error;
}

/** @param {any} stream @param {unknown} error */
function emitError(stream, error) {
  if (stream._readableState?.errorEmitted || stream._writableState?.errorEmitted) return;
  setOnBoth(stream, 'errorEmitted', true);
  stream.emit('error', error);
}

/** @param {any} stream @param {unknown} [error] */
function emitClose(stream, error) {
  if (error) emitError(stream, error);
  const { _readableState: reading, _writableState: writing } = stream;
  if (reading) reading.closeEmitted = true;
  if (writing) writing.closeEmitted = true;
  if (reading?.emitClose || writing?.emitClose) stream.emit('close');
}

/** Destroys the stream or, if it has opted out of that, emits the error. @param {any} stream @param {unknown} error */
function fail(stream, error, later = false) {
  const { _readableState: reading, _writableState: writing } = stream;
  if (reading?.destroyed || writing?.destroyed) return;
  if (reading?.autoDestroy || writing?.autoDestroy) return void stream.destroy(error);
  if (!error) return;
  noteError(stream, error);
  if (later) nextTick(emitError, stream, error);
  else emitError(stream, error);
}

/** @param {any} stream @param {unknown} cause @param {unknown} callback */
function tearDown(stream, cause, callback) {
  let isDone = false;
  /** @param {unknown} error */
  function onDestroyed(error) {
    if (isDone) return;
    isDone = true;
    if (error) noteError(stream, error);
    if (stream._readableState) stream._readableState.closed = true;
    if (stream._writableState) stream._writableState.closed = true;
    if (typeof callback === 'function') callback(error);
    nextTick(emitClose, stream, error);
  }
  try {
    stream._destroy(cause || null, onDestroyed);
  } catch (error) {
    onDestroyed(error);
  }
}

/** @param {any} stream @param {unknown} error @param {unknown} [callback] */
function destroy(stream, error, callback) {
  const { _readableState: reading, _writableState: writing } = stream;
  if (reading?.destroyed || writing?.destroyed) {
    if (typeof callback === 'function') callback();
    return stream;
  }
  if (error) noteError(stream, error);
  if (reading) reading.destroyed = true;
  if (writing) writing.destroyed = true;
  const pending = (writing ?? reading)?.constructed === false && underConstruction.get(stream);
  if (pending) pending.teardown = (other) => tearDown(stream, faults().combined(error, other), callback);
  else tearDown(stream, error, callback);
  return stream;
}

/** The members that Readable and Writable have alike. @type {Record<string | symbol, any> & ThisType<any>} */
const sharedMembers = {
  /** @param {unknown} error @param {(error: unknown) => void} callback */
  _destroy(error, callback) {
    callback(error);
  },

  _undestroy() {
    const fresh = {
      constructed: true,
      closed: false,
      closeEmitted: false,
      destroyed: false,
      errored: null,
      errorEmitted: false,
    };
    const { _readableState: reading, _writableState: writing } = this;
    if (reading) {
      const ended = reading.readable === false;
      Object.assign(reading, fresh, { reading: false, ended, endEmitted: ended });
    }
    if (writing) {
      const ended = writing.writable === false;
      Object.assign(writing, fresh, { finalCalled: false, prefinished: false, ended, ending: ended, finished: ended });
    }
  },

  /** @param {unknown} error */
  [captureRejectionSymbol](error) {
    this.destroy(error);
  },

  async [Symbol.asyncDispose]() {
    const isComplete = this._readableState ? this.readableEnded : this.writableFinished;
    const cause = this.destroyed || isComplete ? undefined : faults().aborted();
    if (!this.destroyed) this.destroy(cause);
    await require('./promises.js')
      .finished(this)
      .catch((/** @type {unknown} */ error) => (error === cause ? undefined : Promise.reject(error)));
  },
};

module.exports = {
  NO_OPTIONS,
  begin,
  checkEncoding,
  destroy,
  fail,
  getDefaultHighWaterMark,
  highWaterMarkOf,
  noteError,
  setDefaultHighWaterMark,
  sharedMembers,
};
