// Writes values in the format of wire.js. Primitives, plain objects and arrays are here; other objects in write-builtins.js.
'use strict';
const { NESTING_LIMIT, TAG, floatBytes, floats } = require('./wire.js');
const { classOf } = binding('introspection');
const text = binding('cloneText');
const { ENCODING_LATIN1, ENCODING_UTF16LE } = text.constants;
const { getPrototypeOf, hasOwn, keys: keysOf, prototype: objectPrototype } = Object;

const LONGEST_SHORT_STRING = 40;
const LONGEST_VARINT = 8;
const MOST_SEARCHED = 16;
const [PLAIN_CLASS, ARRAY_CLASS] = [classOf({}) ?? -1, classOf([]) ?? -1];

/** @type {(array: unknown[]) => boolean} */
let hasOnlyElements = (array) => (hasOnlyElements = require('../util/introspection.js').hasOnlyElements)(array);

/** @param {string} key */
function isIndex(key) {
  const first = key.charCodeAt(0);
  return first >= 0x30 && first <= 0x39 && String(+key >>> 0) === key && key !== '4294967295';
}

/** @param {Uint8Array} bytes @param {number} at @param {number} number @returns {number} Where it ends. */
function putVarint(bytes, at, number) {
  for (; number > 0x7fffffff; number = Math.floor(number / 0x80)) bytes[at++] = (number % 0x80) | 0x80;
  for (; number > 0x7f; number >>= 7) bytes[at++] = number | 0x80;
  bytes[at] = number;
  return at + 1;
}

/** @param {number} number */
function varintLength(number) {
  let length = 1;
  for (; number > 0x7f; number = Math.floor(number / 0x80)) length++;
  return length;
}

/** A subclass says what becomes of objects that the format leaves to its host. */
class Writer {
  at = 0;
  #depth = 0;
  /** @type {object[]} The first objects, by id. Most values have so few that a Map would cost more than a search. */
  #first = [];
  /** @type {Map<object, number> | undefined} All of them, once there are more. */
  #ids;

  /** @param {Uint8Array} bytes Where to write; it is replaced when it is full. */
  constructor(bytes) {
    this.bytes = bytes;
  }

  /** @param {string} message @returns {unknown} What is thrown for a value that cannot be written. */
  errorFor(message) {
    return new Error(message);
  }

  /** @param {any} _object @returns {boolean} Whether it was the host's, and has been written. */
  host(_object) {
    return false;
  }

  /** @param {ArrayBufferLike} _buffer @param {boolean} _isShared @returns {number | undefined} Its id, if it travels apart. */
  idOfBuffer(_buffer, _isShared) {
    return undefined;
  }

  /** @param {number} count */
  reserve(count) {
    if (this.at + count <= this.bytes.length) return;
    const larger = new Uint8Array(Math.max(this.at + count + 64, this.bytes.length * 2));
    larger.set(this.bytes.subarray(0, this.at));
    this.bytes = larger;
  }

  /** @param {number} byte */
  byte(byte) {
    this.reserve(1);
    this.bytes[this.at++] = byte;
  }

  /** @param {number} number A safe integer that is not negative. */
  varint(number) {
    this.reserve(LONGEST_VARINT);
    this.at = putVarint(this.bytes, this.at, number);
  }

  /** @param {number} tag @param {number} number */
  tagged(tag, number) {
    this.reserve(1 + LONGEST_VARINT);
    this.bytes[this.at] = tag;
    this.at = putVarint(this.bytes, this.at + 1, number);
  }

  /** @param {Uint8Array} bytes */
  raw(bytes) {
    this.reserve(bytes.length);
    this.bytes.set(bytes, this.at);
    this.at += bytes.length;
  }

  /** @param {number} number */
  double(number) {
    this.reserve(8);
    floats[0] = number;
    const { bytes, at } = this;
    for (let i = 0; i < 8; i++) bytes[at + i] = floatBytes[i];
    this.at = at + 8;
  }

  /** @param {number} tag @param {bigint} value */
  bigint(tag, value) {
    const hex = value === 0n ? '' : (value < 0n ? -value : value).toString(16);
    const length = Math.ceil(hex.length / 16) * 8;
    this.tagged(tag, length * 2 + (value < 0n ? 1 : 0));
    this.raw(/** @type {any} */ (Uint8Array).fromHex(hex.padStart(length * 2, '0')).reverse());
  }

  /** @param {string} string */
  string(string) {
    const { length } = string;
    if (length > LONGEST_SHORT_STRING) return this.longString(string);
    this.reserve(length + 2);
    const { bytes, at } = this;
    let units = 0;
    for (let i = 0; i < length; i++) units |= bytes[at + 2 + i] = string.charCodeAt(i);
    if (units > 0xff) return this.longString(string);
    bytes[at] = TAG.LATIN1;
    bytes[at + 1] = length;
    this.at = at + 2 + length;
    return undefined;
  }

  /** @param {string} string */
  longString(string) {
    const isLatin1 = text.isLatin1(string);
    const size = string.length * (isLatin1 ? 1 : 2);
    // UTF-16 starts at an even offset.
    if (!isLatin1 && (this.at + 1 + varintLength(size)) % 2 === 1) this.byte(TAG.PADDING);
    this.tagged(isLatin1 ? TAG.LATIN1 : TAG.UTF16, size);
    this.reserve(size);
    text.write(string, this.bytes, this.at, isLatin1 ? ENCODING_LATIN1 : ENCODING_UTF16LE);
    this.at += size;
  }

  /** @param {number} number */
  number(number) {
    if ((number | 0) === number && (number !== 0 || 1 / number > 0)) {
      this.tagged(TAG.INT32, ((number << 1) ^ (number >> 31)) >>> 0);
    } else {
      this.byte(TAG.DOUBLE);
      this.double(number);
    }
  }

  /** @param {any} value */
  value(value) {
    if (typeof value === 'string') this.string(value);
    else if (typeof value === 'number') this.number(value);
    else if (value === null) this.byte(TAG.NULL);
    else if (typeof value === 'object') this.#object(value);
    else if (typeof value === 'boolean') this.byte(value ? TAG.TRUE : TAG.FALSE);
    else if (value === undefined) this.byte(TAG.UNDEFINED);
    else if (typeof value === 'bigint') this.bigint(TAG.BIGINT, value);
    else throw this.errorFor(`${require('./write-builtins.js').describe(value)} could not be cloned.`);
  }

  /** Gives an object the next id, as the reader will. @param {object} object */
  remember(object) {
    if (this.#ids !== undefined) this.#ids.set(object, this.#ids.size);
    else if (this.#first.push(object) > MOST_SEARCHED) this.#ids = new Map(this.#first.map((one, id) => [one, id]));
  }

  /** @param {any} object */
  #object(object) {
    const id = this.#ids === undefined ? this.#first.indexOf(object) : (this.#ids.get(object) ?? -1);
    if (id >= 0) return this.tagged(TAG.REFERENCE, id);
    if (this.#depth === NESTING_LIMIT) throw new RangeError(`A value nested more than ${NESTING_LIMIT} deep cannot be cloned`);
    this.#depth++;
    const type = classOf(object);
    if (type === ARRAY_CLASS) this.array(object);
    else if (type === PLAIN_CLASS && this.isOrdinary(object)) this.plainObject(object);
    else if (!this.host(object)) require('./write-builtins.js').writeBuiltin(this, object, type === PLAIN_CLASS);
    this.#depth--;
    return undefined;
  }

  /** @param {object} object Of the plain class. @returns {boolean} False if the host should have a look at it. */
  isOrdinary(object) {
    return getPrototypeOf(object) === objectPrototype;
  }

  /** @param {any} object @param {string[]} keys @returns {number} How many it wrote: a getter may have deleted some. */
  #properties(object, keys) {
    let count = 0;
    for (let at = 0; at < keys.length; at++) {
      const key = keys[at];
      const value = object[key];
      if ((value === undefined || typeof value === 'function') && !hasOwn(object, key)) continue;
      if (isIndex(key)) this.number(+key);
      else this.string(key);
      this.value(value);
      count++;
    }
    return count;
  }

  /** @param {object} object */
  plainObject(object) {
    this.remember(object);
    this.byte(TAG.OBJECT);
    this.tagged(TAG.OBJECT_END, this.#properties(object, keysOf(object)));
  }

  /** @param {unknown[]} array */
  array(array) {
    this.remember(array);
    const { length } = array;
    const keys = hasOnlyElements(array) ? undefined : keysOf(array);
    if (keys !== undefined && length > 0 && keys[length - 1] !== String(length - 1)) {
      this.tagged(TAG.SPARSE, length);
      this.tagged(TAG.SPARSE_END, this.#properties(array, keys));
    } else {
      this.tagged(TAG.DENSE, length);
      for (let at = 0; at < length; at++) {
        const item = array[at];
        if (typeof item === 'number') this.number(item);
        else if (item === undefined && !(at in array)) this.byte(TAG.HOLE);
        else this.value(item);
      }
      this.tagged(TAG.DENSE_END, keys === undefined ? 0 : this.#properties(array, keys.slice(length)));
    }
    this.varint(length);
  }
}

module.exports = { Writer };
