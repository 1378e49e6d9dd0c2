// Decodes a stream of bytes, holding back the start of a character until the rest of it arrives.
'use strict';
const { allocate, bufferOver } = require('../buffer/create.js');
const { BASE64, BASE64URL, NAMES, UTF8, UTF16LE, encodingId } = require('../buffer/encodings.js');
const { copy, toString: decode } = binding('buffer');
const errors = () => require('../../runtime/errors.js');

const kTail = Symbol('tail');

/** @param {number} lead @returns {number} The length of the UTF-8 sequence that it starts. */
const sequenceLength = (lead) => (lead < 0xc0 || lead >= 0xf8 ? 1 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4);

/** The bytes that have been held back. */
class Tail {
  bytes = new Uint8Array(4);
  length = 0;
  /** The length of the character that they start. */
  total = 0;

  /** @param {number} id */
  constructor(id) {
    this.id = id;
  }

  /** @param {number} length @param {number} total */
  expect(length, total) {
    this.length = length;
    this.total = length === 0 ? 0 : total;
  }

  /** Finds how many of the last bytes to hold back. @param {Uint8Array} data */
  measure(data) {
    const { length } = data;
    if (this.id === BASE64 || this.id === BASE64URL) return this.expect(length % 3, 3);
    if (this.id === UTF16LE) {
      return length % 2 === 1 ? this.expect(1, 2) : this.expect((data[length - 1] & 0xfc) === 0xd8 ? 2 : 0, 4);
    }
    if (this.id !== UTF8) return;
    let count = 1;
    while (count < 4 && count < length && (data[length - count] & 0xc0) === 0x80) count++;
    const total = sequenceLength(data[length - count]);
    this.expect(count < total ? count : 0, total);
  }

  /** @param {Uint8Array} data @returns {string} */
  decode(data) {
    if (this.length > 0) {
      if (this.id === UTF16LE && this.length + data.length < this.total) {
        this.length += copy(data, 0, data.length, this.bytes, this.length);
        return '';
      }
      const joined = allocate(this.length + data.length);
      copy(this.bytes, 0, this.length, joined, 0);
      copy(data, 0, data.length, joined, this.length);
      data = joined;
    }
    this.measure(data);
    const end = data.length - this.length;
    for (let i = 0; i < this.length; i++) this.bytes[i] = data[end + i];
    return decode(data, 0, end, this.id);
  }

  /** @returns {string} */
  flush() {
    const { length } = this;
    this.expect(0, 0);
    return length === 0 ? '' : decode(this.bytes, 0, length, this.id);
  }
}

/** @param {any} decoder @returns {Tail} */
function tailOf(decoder) {
  if (decoder?.[kTail] === undefined) throw errors().invalidThis('StringDecoder');
  return decoder[kTail];
}

/** Packages inherit from it with `call`, so it is no class. @this {any} @param {string} [encoding] */
function StringDecoder(encoding) {
  const id = encodingId(encoding);
  this.encoding = NAMES[id];
  this[kTail] = new Tail(id);
}

/** @param {string | ArrayBufferView} buf @returns {string} */
StringDecoder.prototype.write = function write(buf) {
  if (typeof buf === 'string') return buf;
  if (!ArrayBuffer.isView(buf)) throw errors().invalidArgType('buf', 'Buffer|TypedArray|DataView', buf);
  const tail = tailOf(this);
  if (buf.byteLength === 0) return '';
  return tail.decode(buf instanceof Uint8Array ? buf : new Uint8Array(buf.buffer, buf.byteOffset, buf.byteLength));
};

/** @param {string | ArrayBufferView} [buf] */
StringDecoder.prototype.end = function end(buf) {
  return (buf === undefined ? '' : this.write(buf)) + tailOf(this).flush();
};

// The rest is undocumented, and old packages use it.

/** @param {Uint8Array} buf @param {number} offset */
StringDecoder.prototype.text = function text(buf, offset) {
  tailOf(this).expect(0, 0);
  return this.write(buf.slice(offset));
};

/** @type {Record<string, (tail: Tail) => unknown>} */
const TAIL_PROPERTIES = {
  lastChar: (tail) => bufferOver(tail.bytes.buffer),
  lastNeed: (tail) => tail.total - tail.length,
  lastTotal: (tail) => tail.total,
};
for (const [name, read] of Object.entries(TAIL_PROPERTIES)) {
  Object.defineProperty(StringDecoder.prototype, name, {
    configurable: true,
    enumerable: true,
    get() {
      return read(tailOf(this));
    },
  });
}

module.exports = { StringDecoder };
