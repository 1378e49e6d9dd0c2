// Buffer's methods, but for those that read and write numbers.
'use strict';
const { MAX_LENGTH, checkBytes, checkIndex, errors, isUint8Array, outOfBounds } = require('./checks.js');
const { ASCII, LATIN1, NAMES, UTF8, UTF16LE, encodingId, findEncoding } = require('./encodings.js');
const { Bytes } = require('./memory.js');
const native = binding('buffer');
const { copy, write, toString: decode } = native;
const { isView } = ArrayBuffer;
const { fill: fillBytes } = Uint8Array.prototype;
const { max, min, trunc } = Math;

/** @param {any} value @param {number} length An index from the start or, if negative, from the end. */
function relativeIndex(value, length) {
  const index = trunc(value) || 0;
  return index < 0 ? max(index + length, 0) : min(index, length);
}

/** @param {any} value @param {string} name @returns {number} */
function copyIndex(value, name) {
  if (value === value >>> 0) return value;
  const number = +value;
  const index = Number.isInteger(value) || Math.abs(number) <= MAX_LENGTH ? Math.floor(number) : 0;
  if (index < 0) throw errors().outOfRange(name, '>= 0', index);
  return min(index, MAX_LENGTH);
}

/** @param {Uint8Array} buffer @param {any} value @param {any} offset @param {any} end @param {any} encoding */
function fillRange(buffer, value, offset, end, encoding) {
  let id = UTF8;
  if (typeof value === 'string') {
    if (offset === undefined || typeof offset === 'string') [offset, end, encoding] = [0, undefined, offset];
    else if (typeof end === 'string') [end, encoding] = [undefined, end];
    if (encoding && typeof encoding !== 'string') throw errors().invalidArgType('encoding', 'string', encoding);
    id = encodingId(encoding);
  }
  if (offset === undefined) [offset, end] = [0, undefined];
  checkIndex(offset, 'offset');
  if (end === undefined) end = buffer.length;
  else checkIndex(end, 'end', buffer.length);
  if (offset >= end) return buffer;

  if ((typeof value !== 'string' || value === '') && !isView(value)) return fillBytes.call(buffer, value & 255, offset, end);
  if (!native.fill(buffer, offset, end, id, value)) throw errors().invalidArgValue('value', value);
  return buffer;
}

/**
 * @param {Uint8Array} buffer @param {any} value @param {any} start @param {any} end @param {any} encoding
 * @param {0 | 1} backward
 * @returns {number}
 */
function search(buffer, value, start, end, encoding, backward) {
  if (!isView(buffer)) throw errors().invalidArgType('buffer', 'Buffer|TypedArray|DataView', buffer);
  if (typeof start === 'string') [start, end, encoding] = [undefined, undefined, start];
  else if (typeof end === 'string') [end, encoding] = [undefined, end];
  let from = trunc(start);
  const limit = end === undefined ? MAX_LENGTH : min(max(trunc(end) || 0, 0), MAX_LENGTH);
  const { byteLength } = buffer;
  if (Number.isNaN(from)) from = backward ? byteLength : 0;
  from = from < 0 ? max(from + byteLength, -1) : min(from, byteLength);

  if (typeof value === 'number') {
    return native.searchByte(
      buffer,
      backward ? 0 : max(from, 0),
      backward ? min(from + 1, limit) : limit,
      value & 255,
      backward,
    );
  }
  if (typeof value !== 'string' && !isUint8Array(value)) {
    throw errors().invalidArgType('value', 'number|string|Buffer|Uint8Array', value);
  }
  const id = typeof value === 'string' || encoding === undefined ? encodingId(encoding) : max(findEncoding(encoding), UTF8);
  return native.search(buffer, from, limit, id, value, backward);
}

/** @param {Uint8Array} buffer @param {number} size */
function swap(buffer, size) {
  if (buffer.length % size !== 0) {
    throw errors().codedError(RangeError, 'ERR_INVALID_BUFFER_SIZE', `Buffer size must be a multiple of ${size * 8}-bits`);
  }
  native.swap(buffer, size);
  return buffer;
}

/** @param {unknown} encoding Only undefined stands for UTF-8 here. */
function namedEncoding(encoding) {
  const id = encoding === undefined ? UTF8 : findEncoding(encoding);
  if (id < 0) throw errors().unknownEncoding(encoding);
  return id;
}

/** @type {Record<string | symbol, Function> & ThisType<Uint8Array>} */
const methods = {
  /** @param {Uint8Array} target @param {any} sourceStart @param {any} [sourceEnd] */
  copy(target, targetStart = 0, sourceStart = 0, sourceEnd) {
    if (!isView(this)) throw errors().invalidArgType('source', 'Buffer|Uint8Array', this);
    if (!isView(target)) throw errors().invalidArgType('target', 'Buffer|Uint8Array', target);
    targetStart = copyIndex(targetStart, 'targetStart');
    const start = sourceStart < 0 ? Math.floor(sourceStart) : copyIndex(sourceStart, 'sourceStart');
    if (start < 0 || start > this.byteLength) throw errors().outOfRange('sourceStart', `>= 0 && <= ${this.byteLength}`, start);
    return copy(
      this,
      start,
      sourceEnd === undefined ? this.byteLength : copyIndex(sourceEnd, 'sourceEnd'),
      target,
      targetStart,
    );
  },

  /** @param {unknown} [encoding] @param {any} [start] @param {any} [end] */
  toString(encoding, start, end) {
    const { length } = this;
    start = start > 0 ? min(trunc(start), length) : 0;
    end = end === undefined || end > length ? length : trunc(end);
    return end > start ? decode(this, start, end, namedEncoding(encoding)) : '';
  },

  /** @param {Uint8Array} otherBuffer */
  equals(otherBuffer) {
    checkBytes(otherBuffer, 'otherBuffer');
    return this.byteLength === otherBuffer.byteLength && native.compare(this, otherBuffer) === 0;
  },

  /** @param {unknown} _depth @param {object} [options] */
  inspect(_depth, options) {
    return require('./inspect.js').describe(this, options);
  },

  /** @param {Uint8Array} target @param {any[]} bounds */
  compare(target, ...bounds) {
    checkBytes(target, 'target');
    if (bounds.length === 0) return native.compare(this, target);
    const [targetStart = 0, targetEnd = target.length, sourceStart = 0, sourceEnd = this.length] = bounds;
    checkIndex(targetStart, 'targetStart');
    checkIndex(targetEnd, 'targetEnd', target.length);
    checkIndex(sourceStart, 'sourceStart');
    checkIndex(sourceEnd, 'sourceEnd', this.length);
    return native.compareRanges(this, sourceStart, sourceEnd, target, targetStart, targetEnd);
  },

  /** @type {(value: unknown, start?: unknown, end?: unknown, encoding?: unknown) => number} */
  indexOf(value, start, end, encoding) {
    return search(this, value, start, end, encoding, 0);
  },

  /** @type {(value: unknown, start?: unknown, end?: unknown, encoding?: unknown) => number} */
  lastIndexOf(value, start, end, encoding) {
    return search(this, value, start, end, encoding, 1);
  },

  /** @type {(value: unknown, start?: unknown, end?: unknown, encoding?: unknown) => boolean} */
  includes(value, start, end, encoding) {
    return search(this, value, start, end, encoding, 0) !== -1;
  },

  /** @type {(value: unknown, offset?: unknown, end?: unknown, encoding?: unknown) => Uint8Array} */
  fill(value, offset, end, encoding) {
    return fillRange(this, value, offset, end, encoding);
  },

  /** @param {string} string @param {any} [offset] @param {any} [length] @param {any} [encoding] */
  write(string, offset, length, encoding) {
    let end = this.length;
    if (offset === undefined || (length === undefined && typeof offset === 'string')) {
      encoding = offset;
      offset = 0;
    } else {
      checkIndex(offset, 'offset', end);
      if (typeof length === 'string') {
        encoding = length;
      } else if (length !== undefined) {
        checkIndex(length, 'length', end);
        end = offset + length;
      }
    }
    const id = encoding ? encodingId(encoding) : UTF8;
    if (typeof string !== 'string') throw errors().codedError(TypeError, 'ERR_INVALID_ARG_TYPE', 'argument must be a string');
    return write(this, offset, end, id, string);
  },

  toJSON() {
    const data = new Array(this.length);
    for (let i = 0; i < data.length; i++) data[i] = this[i];
    return { type: 'Buffer', data };
  },

  /** @param {unknown} [start] @param {unknown} [end] */
  subarray(start, end) {
    const { length } = this;
    const first = relativeIndex(start, length);
    const last = end === undefined ? length : relativeIndex(end, length);
    return new Bytes(this.buffer, this.byteOffset + first, last > first ? last - first : 0);
  },

  /** @param {number} [start] @param {number} [end] */
  slice(start, end) {
    return this.subarray(start, end);
  },

  swap16() {
    return swap(this, 2);
  },

  swap32() {
    return swap(this, 4);
  },

  swap64() {
    return swap(this, 8);
  },
};
methods.toLocaleString = methods.toString;
methods[Symbol.for('nodejs.util.inspect.custom')] = methods.inspect;

// utf8Slice, utf8Write and their like are undocumented, and packages call them.
NAMES.forEach((encoding, id) => {
  const isStrict = id === UTF8 || id === LATIN1 || id === ASCII;
  const prefix = id === UTF16LE ? 'ucs2' : encoding;
  /** @this {Uint8Array} @param {any} [end] */
  methods[`${prefix}Slice`] = function (start = 0, end) {
    start = trunc(start) || 0;
    end = end === undefined ? this.length : trunc(end) || 0;
    if (start > this.length) throw outOfBounds();
    if (start < 0 || end < 0 || end > this.length)
      throw errors().codedError(RangeError, 'ERR_OUT_OF_RANGE', 'Index out of range');
    return decode(this, start, end, id);
  };
  /** @this {Uint8Array} @param {string} string @param {any} [length] */
  methods[`${prefix}Write`] = function (string, offset = 0, length) {
    offset = trunc(offset) || 0;
    length ??= this.length - offset;
    if (offset < 0 || offset > this.length) throw outOfBounds('offset');
    if (length < 0 || (isStrict && length > this.length - offset)) throw outOfBounds('length');
    return write(this, offset, min(offset + (trunc(length) || 0), this.length), id, string);
  };
});

module.exports = { fillRange, methods };
