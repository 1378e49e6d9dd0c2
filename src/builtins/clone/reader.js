// Reads values in the format of wire.js, from bytes that nothing vouches for. The rarer objects are in read-builtins.js.
'use strict';
const { NESTING_LIMIT, TAG, VERSION, floatBytes, floats } = require('./wire.js');
const text = binding('cloneText');
const { ENCODING_LATIN1, ENCODING_UTF16LE, ENCODING_UTF8 } = text.constants;
const { defineProperty } = Reflect;

const malformed = () => new Error('Unable to deserialize cloned data.');

// The same keys come again and again, and a string that has been a key before is far quicker to use as one.
const LONGEST_CACHED = 24;
const CACHE_SIZE = 512;
/** @type {string[]} */
const recentStrings = new Array(CACHE_SIZE).fill('');

/** @param {Uint8Array} bytes @param {number} start @param {number} length */
function cachedLatin1(bytes, start, length) {
  let hash = length;
  for (let i = 0; i < length; i++) hash = (hash * 31 + bytes[start + i]) & 0xffff;
  const known = recentStrings[hash % CACHE_SIZE];
  let same = 0;
  if (known.length === length) while (same < length && known.charCodeAt(same) === bytes[start + same]) same++;
  if (same === length && known.length === length) return known;
  return (recentStrings[hash % CACHE_SIZE] = text.read(bytes, start, start + length, ENCODING_LATIN1));
}

/** A subclass supplies what the format leaves to its host. */
class Reader {
  at = 0;
  version = VERSION;
  /** @type {any[]} By id. */
  objects = [];
  #depth = 0;

  /** @param {Uint8Array} bytes @param {number} end */
  constructor(bytes, end) {
    this.bytes = bytes;
    this.end = end;
  }

  /** @returns {unknown} What follows TAG.HOST. */
  host() {
    throw malformed();
  }

  /** @param {number} _id @returns {ArrayBufferLike | undefined} A buffer that travelled apart. */
  bufferOfId(_id) {
    return undefined;
  }

  /** @param {number} count @returns {number} Where those bytes start. */
  skip(count) {
    const { at } = this;
    if (!(count <= this.end - at)) throw malformed();
    this.at = at + count;
    return at;
  }

  byte() {
    if (this.at >= this.end) throw malformed();
    return this.bytes[this.at++];
  }

  varint() {
    let byte = this.byte();
    let number = byte & 0x7f;
    for (let scale = 0x80; byte > 0x7f; scale *= 0x80) {
      if (scale > 2 ** 63) throw malformed();
      byte = this.byte();
      number += (byte & 0x7f) * scale;
    }
    return number;
  }

  /** @param {number} count @returns {Uint8Array} Not a copy. */
  raw(count) {
    const start = this.skip(count);
    return this.bytes.subarray(start, start + count);
  }

  double() {
    const start = this.skip(8);
    const { bytes } = this;
    for (let i = 0; i < 8; i++) floatBytes[i] = bytes[start + i];
    return floats[0];
  }

  bigint() {
    const header = this.varint();
    /** @type {any} */
    const digits = this.raw(Math.floor(header / 2)).toReversed();
    const magnitude = BigInt(`0x0${digits.toHex()}`);
    return header % 2 === 1 ? -magnitude : magnitude;
  }

  /** @param {number} encoding @returns {string} */
  #string(encoding) {
    const size = this.varint();
    const start = this.skip(size);
    if (encoding === ENCODING_LATIN1 && size <= LONGEST_CACHED) return cachedLatin1(this.bytes, start, size);
    if (encoding === ENCODING_UTF16LE && size % 2 === 1) throw malformed();
    return text.read(this.bytes, start, start + size, encoding);
  }

  /** Takes the next tag only if it is this one. @param {number} tag */
  accept(tag) {
    while (this.at < this.end && this.bytes[this.at] === TAG.PADDING) this.at++;
    if (this.at >= this.end || this.bytes[this.at] !== tag) return false;
    this.at++;
    return true;
  }

  /** @param {number} count Reads a count that repeats one which is known. */
  expectCount(count) {
    if (this.varint() !== count) throw malformed();
  }

  /** @returns {any} */
  value() {
    for (;;) {
      const tag = this.byte();
      if (tag === TAG.LATIN1) return this.#string(ENCODING_LATIN1);
      if (tag === TAG.INT32) {
        const zigzag = this.varint();
        return (zigzag >>> 1) ^ -(zigzag & 1);
      }
      if (tag === TAG.DOUBLE) return this.double();
      if (tag === TAG.TRUE || tag === TAG.FALSE) return tag === TAG.TRUE;
      if (tag === TAG.NULL) return null;
      if (tag === TAG.UNDEFINED) return undefined;
      if (tag === TAG.UTF16 || tag === TAG.UTF8) return this.#string(tag === TAG.UTF8 ? ENCODING_UTF8 : ENCODING_UTF16LE);
      if (tag === TAG.UINT32) return this.varint() >>> 0;
      if (tag === TAG.BIGINT) return this.bigint();
      if (tag === TAG.OBJECT_COUNT) this.varint();
      else if (tag !== TAG.PADDING) return this.#object(tag);
    }
  }

  /** @param {number} tag */
  #object(tag) {
    // A reference, or the buffer of a view, may lie one level below the deepest object.
    if (this.#depth > NESTING_LIMIT) throw new RangeError(`Data nested more than ${NESTING_LIMIT} deep cannot be read`);
    this.#depth++;
    let object;
    if (tag === TAG.OBJECT) object = this.#properties(this.remember({}), TAG.OBJECT_END);
    else if (tag === TAG.DENSE || tag === TAG.SPARSE) object = this.#array(tag === TAG.DENSE);
    else if (tag === TAG.HOST) object = this.host();
    else object = require('./read-builtins.js').readBuiltin(this, tag);
    this.#depth--;
    return object;
  }

  /** Gives an object the next id. @template T @param {T} object */
  remember(object) {
    this.objects.push(object);
    return object;
  }

  /** @param {any} object @param {number} endTag */
  #properties(object, endTag) {
    let count = 0;
    for (; !this.accept(endTag); count++) {
      const key = this.value();
      if (typeof key !== 'string' && typeof key !== 'number') throw malformed();
      const value = this.value();
      // Assigning an inherited name, such as __proto__, could run a setter.
      if (!(key in object)) object[key] = value;
      else if (!defineProperty(object, key, { value, writable: true, enumerable: true, configurable: true })) throw malformed();
    }
    this.expectCount(count);
    return object;
  }

  /** @param {boolean} isDense */
  #array(isDense) {
    const length = this.varint();
    if (length >= 2 ** 32) throw malformed();
    const array = this.remember(/** @type {unknown[]} */ ([]));
    for (let at = 0; isDense && at < length; at++) if (!this.accept(TAG.HOLE)) array[at] = this.value();
    if (array.length !== length) array.length = length;
    this.#properties(array, isDense ? TAG.DENSE_END : TAG.SPARSE_END);
    this.expectCount(length);
    return array;
  }
}

module.exports = { Reader, malformed };
