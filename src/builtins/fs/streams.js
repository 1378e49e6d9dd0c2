// ReadStream and WriteStream. Patchers call them without `new` and replace fs's functions, so both must keep working.
'use strict';
const { Readable, Writable, finished } = require('stream');
const { nextTick } = require('../../runtime/dispatch.js');
const { codedError, invalidArgType, outOfRange } = require('../../runtime/errors.js');
const { validateFunction, validateInteger } = require('../../runtime/validate.js');
const { bufferClass, toOptions, toPath, toSwitch } = require('./arguments.js');
const fs = require('./index.js');

const CHUNK_SIZE = 64 * 1024;
const MOST_STALLED_WRITES = 5;

/** The state that both kinds keep: the functions that do the work, and the call of one that is under way. */
const FILE = Symbol('file');

/** @param {any} handle A FileHandle. @returns Its methods, in the form of fs's functions. */
function functionsOf(handle) {
  /** @param {string} name @param {string} [count] */
  const adapt =
    (name, count) =>
    (/** @type {number} */ _fd, /** @type {any[]} */ ...args) => {
      const callback = args.pop();
      handle[name](...args).then(
        (/** @type {any} */ result) => nextTick(callback, null, count && result[count]),
        (/** @type {unknown} */ error) => nextTick(callback, error),
      );
    };
  return {
    read: adapt('read', 'bytesRead'),
    write: adapt('write', 'bytesWritten'),
    writev: adapt('writev', 'bytesWritten'),
    fsync: adapt('sync'),
    close: adapt('close'),
  };
}

/** @param {any} stream @param {any} handle A FileHandle, whose closing closes the stream. */
function borrow(stream, handle) {
  const { streamed } = require('./file-handle.js');
  const onClose = () => stream.close();
  stream[FILE].functions = functionsOf(handle);
  stream.fd = handle.fd;
  streamed.add(handle.once('close', onClose));
  // The stream is no emitter yet.
  nextTick(() => stream.once('close', () => streamed.delete(handle.off('close', onClose))));
}

/**
 * Gives a stream its file, and returns the options for its base class.
 * @param {any} stream @param {unknown} path @param {unknown} given @param {string} usualFlags
 */
function setUp(stream, path, given, usualFlags) {
  /** @type {Record<string, any>} */
  const options = {};
  const source = toOptions(given);
  for (const key in source) options[key] = source[key];
  const { fd, start } = options;
  const file = (stream[FILE] = { functions: options.fs || fs, busy: false, onIdle: undefined });

  if (fd === undefined || fd === null) {
    validateFunction(file.functions.open, 'options.fs.open');
    stream.fd = null;
    stream.path = file.functions === fs || path instanceof Object ? toPath(path) : path;
    stream.flags = options.flags === undefined ? usualFlags : options.flags;
    stream.mode = options.mode === undefined ? 0o666 : options.mode;
  } else if (typeof fd === 'number') {
    require('../../runtime/validate.js').validateInt32(fd, 'fd', 0);
    stream.fd = fd;
  } else if (fd instanceof require('./file-handle.js').FileHandle) {
    if (options.fs) throw codedError(Error, 'ERR_METHOD_NOT_IMPLEMENTED', 'The FileHandle with fs method is not implemented');
    borrow(stream, fd);
  } else {
    throw invalidArgType('options.fd', 'number|FileHandle', fd);
  }

  options.autoDestroy = options.autoClose === undefined ? true : options.autoClose;
  if (options.autoDestroy) validateFunction(file.functions.close, 'options.fs.close');
  if (start !== undefined) validateInteger(start, 'start', 0);
  stream.start = stream.pos = start;
  return options;
}

/** @this {any} @param {(error?: unknown) => void} callback */
function construct(callback) {
  if (typeof this.fd === 'number') return callback();
  if (this.open !== open) {
    // A replaced open() says that it is done by emitting an event.
    const { emit } = this;
    this.emit = (/** @type {string} */ event, /** @type {unknown[]} */ ...args) => {
      if (event === 'open' || event === 'error') {
        this.emit = emit;
        callback(event === 'error' ? args[0] : undefined);
      }
      return event !== 'error' && emit.call(this, event, ...args);
    };
    return this.open();
  }
  return this[FILE].functions.open(
    this.path,
    this.flags,
    this.mode,
    (/** @type {unknown} */ error, /** @type {number} */ fd) => {
      if (error) return callback(error);
      this.fd = fd;
      callback();
      this.emit('open', fd);
      return this.emit('ready');
    },
  );
}

/** Only here to be replaced: a stream opens its file by itself. */
function open() {}

/** @param {any} stream @param {unknown} error @returns {boolean} Whether the stream was destroyed during the call. */
function endCall(stream, error) {
  const file = stream[FILE];
  file.busy = false;
  if (stream.destroyed) file.onIdle?.(error);
  return stream.destroyed;
}

/** @this {any} @param {unknown} error @param {(error: unknown) => void} callback */
function destroy(error, callback) {
  const file = this[FILE];
  // The number of a descriptor that is closed under a running call could be given to another file.
  if (file.busy) return void (file.onIdle = (/** @type {unknown} */ late) => destroy.call(this, error || late, callback));
  const { fd } = this;
  if (typeof fd !== 'number') return callback(error);
  const close = (/** @type {unknown} */ earlier) => {
    file.functions.close(fd, (/** @type {unknown} */ failure) => callback(failure || earlier || error));
    this.fd = null;
  };
  return this.flush ? file.functions.fsync(fd, close) : close(null);
}

/** @param {Function} Stream @param {Function} Base @param {object} methods */
function define(Stream, Base, methods) {
  Object.setPrototypeOf(Stream, Base);
  Object.setPrototypeOf(Stream.prototype, Base.prototype);
  Object.assign(Stream.prototype, { open, _construct: construct, _destroy: destroy }, methods);
  const state = Base === Readable ? '_readableState' : '_writableState';
  Object.defineProperties(Stream.prototype, {
    autoClose: {
      get() {
        if (!this[state]) throw require('../../runtime/errors.js').invalidThis(Stream.name);
        return this[state].autoDestroy;
      },
      set(value) {
        this[state].autoDestroy = value;
      },
    },
    pending: {
      configurable: true,
      get() {
        return this.fd === null;
      },
    },
  });
}

/** @this {any} @param {unknown} path @param {unknown} [given] @returns {any} */
function ReadStream(path, given) {
  if (!(this instanceof ReadStream)) return Reflect.construct(ReadStream, [path, given]);
  const options = setUp(this, path, given, 'r');
  const stream = /** @type {any} */ (this);
  validateFunction(stream[FILE].functions.read, 'options.fs.read');
  const { start, end = Infinity } = options;
  if (end !== Infinity) validateInteger(end, 'end', 0);
  if (start > end) throw outOfRange('start', `<= "end" (here: ${end})`, start);
  Object.assign(stream, { end, bytesRead: 0 });
  options.highWaterMark ??= CHUNK_SIZE;
  Readable.call(stream, options);
}

define(ReadStream, Readable, {
  /** @this {any} @param {number} wanted */
  _read(wanted) {
    const size = Math.min(this.end - (this.pos ?? this.bytesRead) + 1, wanted);
    if (size <= 0) return void this.push(null);
    const Buffer = bufferClass();
    const file = this[FILE];
    const chunk = file.spare?.length === size ? file.spare : Buffer.allocUnsafeSlow(size);
    file.spare = undefined;
    file.busy = true;
    file.functions.read(this.fd, chunk, 0, size, this.pos, (/** @type {unknown} */ error, /** @type {number} */ count) => {
      if (endCall(this, error)) return;
      if (error) return void (this.autoClose ? this.destroy(error) : this.emit('error', error));
      if (this.pos !== undefined) this.pos += count;
      this.bytesRead += count;
      if (count === size) return void this.push(chunk);
      // A short chunk is copied, so that it neither holds nor reveals the rest of the memory.
      if (count > 0) file.spare = chunk;
      this.push(count > 0 ? Buffer.from(chunk.subarray(0, count)) : null);
    });
  },

  /** @this {any} @param {unknown} [callback] */
  close(callback) {
    if (typeof callback === 'function') finished(this, callback);
    this.destroy();
  },
});

/** @this {any} @param {unknown} path @param {unknown} [given] @returns {any} */
function WriteStream(path, given) {
  if (!(this instanceof WriteStream)) return Reflect.construct(WriteStream, [path, given]);
  const options = setUp(this, path, given, 'w');
  const stream = /** @type {any} */ (this);
  const { write, writev, fsync } = stream[FILE].functions;
  if (write || !writev) validateFunction(write, 'options.fs.write');
  else stream._write = null;
  if (writev) validateFunction(writev, 'options.fs.writev');
  else stream._writev = null;
  stream.flush = toSwitch(options.flush ?? undefined, 'options.flush');
  if (stream.flush) validateFunction(fsync, 'options.fs.fsync');
  stream.bytesWritten = 0;
  Writable.call(stream, Object.assign(options, { decodeStrings: true }));
  if (options.encoding) stream.setDefaultEncoding(options.encoding);
}

/** @param {Uint8Array[]} chunks @param {number} count @returns Those that are left once `count` bytes are written. */
function skipBytes(chunks, count) {
  let at = 0;
  for (; at < chunks.length && count >= chunks[at].length; at++) count -= chunks[at].length;
  return at < chunks.length ? [chunks[at].subarray(count), ...chunks.slice(at + 1)] : [];
}

/** @param {any} stream @param {Uint8Array[]} chunks @param {boolean} vectored @param {(error?: unknown) => void} callback */
function writeAll(stream, chunks, vectored, callback, stalls = 0) {
  /** @param {any} error @param {number} count */
  function onWritten(error, count) {
    if (error?.code === 'EAGAIN') [error, count] = [null, 0];
    if (error || stream.destroyed) {
      callback(
        error ??
          codedError(
            Error,
            'ERR_STREAM_DESTROYED',
            `Cannot call ${vectored ? 'writev' : 'write'} after a stream was destroyed`,
          ),
      );
      return void endCall(stream, error);
    }
    stream.bytesWritten += count;
    if (stream.pos !== undefined) stream.pos += count;
    const rest = skipBytes(chunks, count);
    if (rest.length > 0 && (count > 0 || stalls < MOST_STALLED_WRITES))
      return writeAll(stream, rest, vectored, callback, count > 0 ? 0 : stalls + 1);
    endCall(stream, null);
    return callback(
      rest.length > 0 ? codedError(Error, 'ERR_SYSTEM_ERROR', 'A system error occurred: write failed') : undefined,
    );
  }
  const file = stream[FILE];
  file.busy = true;
  if (vectored) file.functions.writev(stream.fd, chunks, stream.pos, onWritten);
  else file.functions.write(stream.fd, chunks[0], 0, chunks[0].length, stream.pos, onWritten);
}

define(WriteStream, Writable, {
  /** @this {any} @param {Uint8Array} chunk @param {string} _encoding @param {(error?: unknown) => void} callback */
  _write(chunk, _encoding, callback) {
    writeAll(this, [chunk], false, callback);
  },

  /** @this {any} @param {{ chunk: Uint8Array }[]} writes @param {(error?: unknown) => void} callback */
  _writev(writes, callback) {
    writeAll(
      this,
      writes.map(({ chunk }) => chunk),
      true,
      callback,
    );
  },

  /** @this {any} @param {() => void} [callback] */
  close(callback) {
    if (callback && this.closed) return nextTick(callback);
    if (callback) this.on('close', callback);
    if (!this.autoClose) this.on('finish', this.destroy);
    return void this.end();
  },

  destroySoon: Writable.prototype.end,
});

module.exports = { ReadStream, WriteStream };
