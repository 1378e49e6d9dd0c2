// Buffer, and its static functions.
'use strict';
const { defineLazy } = require('../../runtime/lazy.js');
const checks = require('./checks.js');
const { UTF8, encodingId, findEncoding } = require('./encodings.js');
const { Bytes, allocate, allocateUnpooled, fromString, takePoolSizeFrom } = require('./memory.js');
const { fillRange, methods } = require('./methods.js');
const { MAX_LENGTH, checkBytes, checkIndex, errors, isAnyArrayBuffer, outOfBounds } = checks;
const native = binding('buffer');
const { set } = Uint8Array.prototype;

/** @param {any} value @param {any} [encodingOrOffset] @param {any} [length] @returns {any} */
function Buffer(value, encodingOrOffset, length) {
  if (typeof value !== 'number') return statics.from(value, encodingOrOffset, length);
  if (typeof encodingOrOffset === 'string') throw errors().invalidArgType('string', 'string', value);
  return statics.alloc(value);
}

/** @param {any} size @returns {number} */
function checkedSize(size) {
  const isValid = typeof size === 'number' && size >= 0 && size <= MAX_LENGTH;
  if (!isValid) require('../../runtime/validate.js').validateNumber(size, 'size', 0, MAX_LENGTH);
  return Math.trunc(size);
}

/** @param {string} text @param {unknown} encoding */
const fromText = (text, encoding) => fromString(text, typeof encoding === 'string' ? encodingId(encoding) : UTF8);

/** @param {ArrayBuffer} memory @param {any} offset @param {any} length */
function fromArrayBuffer(memory, offset, length) {
  offset = +offset || 0;
  const most = memory.byteLength - offset;
  if (most < 0) throw outOfBounds('offset');
  if (length === undefined) return new Bytes(memory, offset);
  length = +length;
  if (length > most) throw outOfBounds('length');
  return new Bytes(memory, offset, length > 0 ? length : 0);
}

/** @param {any} items */
function fromArrayLike(items) {
  const { length } = items;
  if (typeof length !== 'number' || !(length > 0)) return new Bytes();
  const buffer = allocate(Math.trunc(length));
  set.call(buffer, items);
  return buffer;
}

/** @param {any} value @param {any} encodingOrOffset @param {any} length */
function fromObject(value, encodingOrOffset, length) {
  if (checks.isTypedArray(value) || Array.isArray(value)) return fromArrayLike(value);
  if (isAnyArrayBuffer(value)) return fromArrayBuffer(value, encodingOrOffset, length);
  const inner = value.valueOf?.() ?? value;
  if (inner !== value && (typeof inner === 'string' || typeof inner === 'object')) {
    return statics.from(inner, encodingOrOffset, length);
  }
  if (value.length !== undefined || isAnyArrayBuffer(value.buffer)) return fromArrayLike(value);
  if (value.type === 'Buffer' && Array.isArray(value.data)) return fromArrayLike(value.data);
  const text = typeof value[Symbol.toPrimitive] === 'function' && value[Symbol.toPrimitive]('string');
  return typeof text === 'string' ? fromText(text, encodingOrOffset) : undefined;
}

/** @param {number} size @param {any} alignment */
function allocateAligned(size, alignment) {
  require('../../runtime/validate.js').validateInteger(alignment, 'alignment', 1, 2 ** 30);
  if (alignment & (alignment - 1)) throw errors().invalidArgValue('alignment', alignment, 'must be a power of two');
  const memory = new ArrayBuffer(size + alignment - 1);
  return new Bytes(memory, (alignment - native.misalignment(memory, alignment)) % alignment, size);
}

// Old packages call these with `new`, so they are not methods.
const statics = {
  /** @param {any} value @param {any} [encodingOrOffset] @param {any} [length] @returns {any} */
  from: function (value, encodingOrOffset, length) {
    if (typeof value === 'string') return fromText(value, encodingOrOffset);
    const buffer = typeof value === 'object' && value !== null ? fromObject(value, encodingOrOffset, length) : undefined;
    if (buffer !== undefined) return buffer;
    throw errors().invalidArgType('first argument', 'string|Buffer|ArrayBuffer|Array|Array-like Object', value);
  },

  /** @param {any} view @param {number} [offset] @param {number} [length] Both count elements. */
  copyBytesFrom: function (view, offset = 0, length = MAX_LENGTH) {
    if (!checks.isTypedArray(view)) throw errors().invalidArgType('view', 'TypedArray', view);
    checkIndex(offset, 'offset');
    checkIndex(length, 'length');
    const size = view.BYTES_PER_ELEMENT;
    const count = Math.min(length, view.length - offset);
    return count > 0 ? fromArrayLike(new Uint8Array(view.buffer, view.byteOffset + offset * size, count * size)) : new Bytes();
  },

  of: (/** @type {number[]} */ ...items) => new Bytes(items),

  /** @param {number} size @param {any} [fill] @param {string} [encoding] */
  alloc: function (size, fill, encoding) {
    size = checkedSize(size);
    const buffer = new Bytes(size);
    return fill === undefined || fill === 0 || size === 0 ? buffer : fillRange(buffer, fill, 0, size, encoding);
  },

  /** @param {number} size @param {number} [alignment] */
  allocUnsafe: function (size, alignment) {
    return alignment === undefined ? allocate(checkedSize(size)) : allocateAligned(checkedSize(size), alignment);
  },

  /** @param {number} size @param {number} [alignment] */
  allocUnsafeSlow: function (size, alignment) {
    return alignment === undefined ? allocateUnpooled(checkedSize(size)) : allocateAligned(checkedSize(size), alignment);
  },

  isBuffer: (/** @type {unknown} */ value) => value instanceof Buffer,

  /** @param {Uint8Array} buf1 @param {Uint8Array} buf2 */
  compare: function (buf1, buf2) {
    checkBytes(buf1, 'buf1');
    checkBytes(buf2, 'buf2');
    return native.compare(buf1, buf2);
  },

  isEncoding: (/** @type {unknown} */ encoding) => typeof encoding === 'string' && findEncoding(encoding) >= 0,

  /** @param {Uint8Array[]} list @param {number} [length] */
  concat: function (list, length) {
    if (!Array.isArray(list)) throw errors().invalidArgType('list', 'Array', list);
    if (list.length === 0) return new Bytes();
    if (length !== undefined) checkIndex(length, 'length');
    let total = 0;
    for (let i = 0; i < list.length; i++) {
      if (!checks.isUint8Array(list[i])) checkBytes(list[i], `list[${i}]`);
      total += list[i].byteLength;
    }
    const size = length ?? total;
    const buffer = allocate(size);
    let filled = 0;
    for (let i = 0; i < list.length; i++) filled += native.copy(list[i], 0, size, buffer, filled);
    return filled < size ? buffer.fill(0, filled) : buffer;
  },

  /** @param {any} string @param {string} [encoding] @returns {number} */
  byteLength: function (string, encoding) {
    if (typeof string === 'string') return native.byteLength(string, encoding ? Math.max(findEncoding(encoding), UTF8) : UTF8);
    if (ArrayBuffer.isView(string) || isAnyArrayBuffer(string)) return string.byteLength;
    throw errors().invalidArgType('string', 'string|Buffer|ArrayBuffer', string);
  },

  /** @param {unknown} input @param {string} [encoding] @returns {number} */
  stringLength: function (input, encoding) {
    return native.stringLength(checks.checkedBinary(input), encodingId(encoding));
  },
};

Buffer.prototype = Bytes.prototype;
Object.defineProperty(Bytes.prototype, 'constructor', { value: Buffer });
Object.assign(Bytes.prototype, methods);
const ORDERED_NUMBERS = 'Int UInt Uint Int16 UInt16 Uint16 Int32 UInt32 Uint32 BigInt64 BigUInt64 BigUint64 Float Double';
for (const type of `Int8 UInt8 Uint8 ${ORDERED_NUMBERS.replace(/\w+/g, '$&LE $&BE')}`.split(' ')) {
  for (const name of [`read${type}`, `write${type}`]) defineLazy(Bytes.prototype, name, () => require('./numbers.js')[name]);
}
for (const [name, original] of Object.entries({ parent: 'buffer', offset: 'byteOffset' })) {
  Object.defineProperty(Bytes.prototype, name, {
    enumerable: true,
    get() {
      return this instanceof Buffer ? /** @type {any} */ (this)[original] : undefined;
    },
  });
}
takePoolSizeFrom(/** @type {any} */ (Buffer));
Object.assign(Buffer, statics);
Object.defineProperty(Buffer, Symbol.species, { value: Bytes, configurable: true });
Object.setPrototypeOf(Buffer, Uint8Array);

module.exports = { Buffer };
