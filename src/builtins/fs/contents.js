// The operations that read and write. forms.js explains how they are described.
'use strict';
const { validateInteger, validateInt32, validateView } = require('../../runtime/validate.js');
const { UTF8, findEncoding } = require('../buffer/encodings.js');
const {
  abortErrorOf,
  bufferClass,
  textOrBuffer,
  toEncoding,
  toFlags,
  toMode,
  toOptions,
  toPath,
  toSwitch,
} = require('./arguments.js');
const { immediately, shaped } = require('./forms.js');
const native = binding('fs');
const { isView } = ArrayBuffer;

/** @typedef {import('./forms.js').Done} Done */
/** @typedef {import('./forms.js').Operation} Operation */

const errors = () => require('../../runtime/errors.js');

const USUAL_READ_SIZE = 16384;

/** @param {Done} done @param {unknown} data @returns {Done} Callbacks receive the count, and then the data as it was given. */
const withData = (done, data) => done && ((error, count) => done(error, count ?? 0, data));

/** @param {any} options */
function toRangeOptions(options) {
  if (typeof options !== 'object' || Array.isArray(options)) throw errors().invalidArgType('options', 'object', options);
  return options ?? {};
}

/** @param {any} position @param {number} length */
function checkReadPosition(position, length) {
  if (typeof position === 'number') return validateInteger(position, 'position', -1);
  if (typeof position !== 'bigint') throw errors().invalidArgType('position', 'integer|bigint', position);
  const most = 2n ** 63n - 1n - BigInt(length);
  if (position < -1n || position > most) throw errors().outOfRange('position', `>= -1 && <= ${most}`, position);
}

/** @type {Operation} */
function read(done, fd, buffer, offset, length, position) {
  validateInt32(fd, 'fd', 0);
  const hasRange = length !== undefined || position !== undefined;
  if (done && !isView(buffer) && !hasRange && offset === undefined) {
    offset = toRangeOptions(buffer ?? null);
    buffer = offset.buffer === undefined ? bufferClass().alloc(USUAL_READ_SIZE) : offset.buffer;
  }
  validateView(buffer, 'buffer');
  const size = buffer.byteLength;
  if (!hasRange && offset !== undefined) ({ offset, length, position } = toRangeOptions(offset));
  validateInteger((offset ??= 0), 'offset', 0);
  length = length === undefined ? size - offset : length | 0;
  checkReadPosition((position ??= -1), length);

  if (length === 0) return immediately(done, 0, buffer);
  if (size === 0) throw errors().invalidArgValue('buffer', buffer, 'is empty and cannot be written');
  if (length < 0) throw errors().outOfRange('length', '>= 0', length);
  if (offset + length > size) throw errors().outOfRange('length', `<= ${size - offset}`, length);
  return native.read(fd, position, buffer, offset, length, withData(done, buffer));
}

/** @param {unknown} data @param {string} name */
function checkData(data, name) {
  if (typeof data !== 'string' && !isView(data)) throw errors().invalidArgType(name, 'string|Buffer|TypedArray|DataView', data);
}

/** @type {Operation} */
function write(done, fd, data, offset, length, position) {
  validateInt32(fd, 'fd', 0);
  checkData(data, 'buffer');
  if (typeof data === 'string') {
    // The arguments after a string are its position and its encoding.
    const encoding = Math.max(findEncoding(length ?? 'utf8'), UTF8);
    if (length === 'hex' && data.length % 2)
      throw errors().invalidArgValue('encoding', length, `is invalid for data of length ${data.length}`);
    return native.writeText(fd, offset, data, encoding, withData(done, data));
  }
  if (typeof offset === 'object' && offset !== null) ({ offset, length, position } = offset);
  const size = data.byteLength;
  validateInteger((offset ??= 0), 'offset', 0);
  if (offset > size) throw errors().outOfRange('offset', `<= ${size}`, offset);
  if (typeof length !== 'number') length = size - offset;
  if (length > size - offset) throw errors().outOfRange('length', `<= ${size - offset}`, length);
  if (length < 0) throw errors().outOfRange('length', '>= 0', length);
  validateInt32(length, 'length', 0);
  return native.write(fd, position, data, offset, length, withData(done, data));
}

/** @param {(...args: unknown[]) => number} transfer @returns {Operation} */
const vectored = (transfer) => (done, fd, buffers, position) => {
  const views = Array.isArray(buffers) ? [...buffers] : undefined;
  if (!views?.every(isView)) throw errors().invalidArgType('buffers', 'ArrayBufferView[]', buffers);
  return transfer(fd, position, views, views.length, withData(done, buffers));
};

/**
 * Like `shaped`. A job is not interrupted, but its result is dropped if the signal has been aborted by then.
 * @param {Done} done @param {any} signal @param {(done: Done) => any} start @param {(result: any) => any} shape
 */
function abortable(done, signal, start, shape) {
  if (!done || !signal) return shaped(done, start, shape);
  if (signal.aborted) return require('../../runtime/dispatch.js').nextTick(done, abortErrorOf(signal));
  return shaped(done, start, (result) => {
    if (signal.aborted) throw abortErrorOf(signal);
    return shape(result);
  });
}

/** @param {unknown} file A path or a descriptor. */
const isDescriptor = (file) => typeof file === 'number' && file === (file | 0);

/** @param {any} target A view, or a function from a size to one. @param {ArrayBuffer} contents @param {any} encoding */
function copyInto(target, contents, encoding) {
  const view = typeof target === 'function' ? target(contents.byteLength) : target;
  validateView(view, 'options.buffer');
  if (view.byteLength < contents.byteLength) {
    throw errors().invalidArgValue('options.buffer', view, `is smaller than the file size of ${contents.byteLength} bytes`);
  }
  const filled = bufferClass().from(view.buffer, view.byteOffset, contents.byteLength);
  filled.set(new Uint8Array(contents));
  return encoding ? filled.toString(encoding) : filled;
}

/** @type {Operation} */
function readFile(done, file, options) {
  const { encoding, flag, signal, buffer } = toOptions(options);
  if (buffer !== undefined && typeof buffer !== 'function' && !isView(buffer)) {
    throw errors().invalidArgType('options.buffer', 'function|Buffer|TypedArray|DataView', buffer);
  }
  const fd = isDescriptor(file) ? file : undefined;
  const path = fd === undefined ? toPath(file) : undefined;
  return abortable(
    done,
    signal,
    (next) => native.readFile(path, fd, toFlags(flag), buffer ? undefined : toEncoding(encoding), next),
    buffer ? (contents) => copyInto(buffer, contents, encoding) : textOrBuffer,
  );
}

/** @param {string} usualFlag @returns {Operation} */
const writer = (usualFlag) => (done, file, data, options) => {
  const { encoding, flag, mode, flush, signal } = toOptions(options);
  const flushes = toSwitch(flush ?? undefined, 'options.flush');
  checkData(data, 'data');
  const fd = isDescriptor(file) ? file : undefined;
  const path = fd === undefined ? toPath(file) : undefined;
  return abortable(
    done,
    signal,
    (next) =>
      native.writeFile(path, fd, data, toEncoding(encoding), toFlags(flag || usualFlag), toMode(mode, 0o666), flushes, next),
    () => undefined,
  );
};

/** @param {any} length */
function toLength(length = 0) {
  validateInteger(length, 'len');
  return Math.max(length, 0);
}

/** @type {Record<string, Operation>} */
const operations = {
  read,
  write,
  readv: vectored(native.readv),
  writev: vectored(native.writev),
  readFile,
  writeFile: writer('w'),
  appendFile: writer('a'),
  truncate: (done, path, length) => native.truncate(toPath(path), undefined, toLength(length), done),
  ftruncate: (done, fd, length) => (validateInt32(fd, 'fd', 0), native.truncate(undefined, fd, toLength(length), done)),
  fsync: (done, fd) => native.fsync(fd, done),
  fdatasync: (done, fd) => native.fdatasync(fd, done),
};

module.exports = { operations };
