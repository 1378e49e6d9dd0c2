// Buffer's methods that read and write numbers.
'use strict';
const { errors, outOfBounds } = require('./checks.js');

/** @param {any} value @param {string} name @param {number} least @param {number} most */
function badIndex(value, name, least, most) {
  if (typeof value !== 'number') return errors().invalidArgType(name, 'number', value);
  if (Math.floor(value) !== value) return errors().outOfRange(name, 'an integer', value);
  return most < 0 ? outOfBounds() : errors().outOfRange(name, `>= ${least} and <= ${most}`, value);
}

/** @param {Uint8Array} buffer @param {any} offset @param {number} size */
function checkOffset(buffer, offset, size) {
  if (typeof offset !== 'number' || buffer[offset] === undefined || buffer[offset + size - 1] === undefined) {
    throw badIndex(offset, 'offset', 0, buffer.length - size);
  }
}

/** @param {number | bigint} value @param {number} size @param {boolean} signed */
function badValue(value, size, signed) {
  const bits = size * 8 - (signed ? 1 : 0);
  const n = size === 8 ? 'n' : '';
  const least = signed ? `-(2${n} ** ${bits}${n})` : `0${n}`;
  const range = size > 4 ? `>= ${least} and < 2${n} ** ${bits}${n}` : `>= ${signed ? -(2 ** bits) : 0} and <= ${2 ** bits - 1}`;
  return errors().outOfRange('value', range, value);
}

/** @typedef {(bytes: Uint8Array, at: number) => any} Load */
/** @typedef {(bytes: Uint8Array, at: number, value: any) => void} Store */

/** @param {number} size @param {Load} load */
const reader = (size, load) =>
  /** @this {Uint8Array} */
  function (offset = 0) {
    checkOffset(this, offset, size);
    return load(this, offset);
  };

/** @param {number} size @param {Store} store @param {boolean} signed @param {any} least @param {any} most */
const writer = (size, store, signed = false, least = -Infinity, most = Infinity) =>
  /** @this {Uint8Array} @param {any} value */
  function (value, offset = 0) {
    if (typeof most === 'number') value = +value;
    else if (typeof value !== 'bigint') throw errors().invalidArgType('value', 'bigint', value);
    if (value < least || value > most) throw badValue(value, size, signed);
    checkOffset(this, offset, size);
    store(this, offset, value);
    return offset + size;
  };

/** @type {Record<string, Function>} */
const methods = {};

/** @param {string} name @param {Function} read @param {Function} write */
function define(name, read, write) {
  for (const alias of name.includes('UInt') ? [name, name.replace('UInt', 'Uint')] : [name]) {
    methods[`read${alias}`] = read;
    methods[`write${alias}`] = write;
  }
}

/** @param {string} suffix @param {number} size @param {Load} load Unsigned or not. @param {Store} store */
function defineIntegers(suffix, size, load, store) {
  const spare = 32 - size * 8;
  const half = 2 ** (size * 8 - 1);
  const readUnsigned = reader(size, (bytes, at) => load(bytes, at) >>> 0);
  const readSigned = reader(size, (bytes, at) => (load(bytes, at) << spare) >> spare);
  define(`UInt${suffix}`, readUnsigned, writer(size, store, false, 0, 2 * half - 1));
  define(`Int${suffix}`, readSigned, writer(size, store, true, -half, half - 1));
}

/** Integers of one to six bytes. @param {string} name @param {boolean} signed @param {boolean} little */
function defineAnySize(name, signed, little) {
  /** @param {any} size @returns {number} How many values there are of that size. */
  function countOf(size) {
    if (typeof size !== 'number' || size < 1 || size > 6 || size % 1 !== 0) throw badIndex(size, 'byteLength', 1, 6);
    return size > 3 ? (1 << (8 * size - 24)) * 2 ** 24 : 1 << (8 * size);
  }
  /** @this {Uint8Array} @param {number} offset @param {number} size */
  function read(offset, size) {
    if (offset === undefined) checkOffset(this, offset, size);
    const count = countOf(size);
    checkOffset(this, offset, size);
    let value = 0;
    for (let i = 0; i < size; i++) value = value * 256 + this[offset + (little ? size - 1 - i : i)];
    return signed && value >= count / 2 ? value - count : value;
  }
  /** @this {Uint8Array} @param {number} value @param {number} offset @param {number} size */
  function write(value, offset, size) {
    const count = countOf(size);
    const least = signed ? -count / 2 : 0;
    value = +value;
    if (value < least || value > least + count - 1) throw badValue(value, size, signed);
    checkOffset(this, offset, size);
    value = Math.trunc(value);
    for (let i = 0; i < size; i++, value = Math.floor(value / 256)) this[offset + (little ? i : size - 1 - i)] = value;
    return offset + size;
  }
  define(name, read, write);
}

const scratch = new DataView(new ArrayBuffer(8));

/** @param {string} order @param {boolean} little */
function defineOrder(order, little) {
  // Where each byte of a word lies, from the least significant up.
  const [p0, p1, p2, p3] = little ? [0, 1, 2, 3] : [3, 2, 1, 0];
  const [low, high] = little ? [0, 1] : [1, 0];
  /** @type {Load} */
  const load32 = (b, at) => b[at + p0] | (b[at + p1] << 8) | (b[at + p2] << 16) | (b[at + p3] << 24);
  /** @type {Store} */
  const store32 = (b, at, value) => {
    b[at + p0] = value;
    b[at + p1] = value >> 8;
    b[at + p2] = value >> 16;
    b[at + p3] = value >> 24;
  };
  /** @param {Uint8Array} b @param {number} at @param {number} size @returns {DataView} */
  const toScratch = (b, at, size) => {
    scratch.setInt32(0, load32(b, at), little);
    if (size === 8) scratch.setInt32(4, load32(b, at + 4), little);
    return scratch;
  };
  /** @param {Uint8Array} b @param {number} at @param {number} size */
  const fromScratch = (b, at, size) => {
    store32(b, at, scratch.getInt32(0, little));
    if (size === 8) store32(b, at + 4, scratch.getInt32(4, little));
  };
  /** @type {Store} */
  const store64 = (b, at, value) => (scratch.setBigInt64(0, value, little), fromScratch(b, at, 8));

  defineIntegers(
    `16${order}`,
    2,
    (b, at) => b[at + low] | (b[at + high] << 8),
    (b, at, value) => ((b[at + low] = value), (b[at + high] = value >> 8)),
  );
  defineIntegers(`32${order}`, 4, load32, store32);
  defineAnySize(`UInt${order}`, false, little);
  defineAnySize(`Int${order}`, true, little);
  define(
    `BigUInt64${order}`,
    reader(8, (b, at) => toScratch(b, at, 8).getBigUint64(0, little)),
    writer(8, store64, false, 0n, 2n ** 64n - 1n),
  );
  define(
    `BigInt64${order}`,
    reader(8, (b, at) => toScratch(b, at, 8).getBigInt64(0, little)),
    writer(8, store64, true, -(2n ** 63n), 2n ** 63n - 1n),
  );
  define(
    `Float${order}`,
    reader(4, (b, at) => toScratch(b, at, 4).getFloat32(0, little)),
    writer(4, (b, at, value) => (scratch.setFloat32(0, value, little), fromScratch(b, at, 4))),
  );
  define(
    `Double${order}`,
    reader(8, (b, at) => toScratch(b, at, 8).getFloat64(0, little)),
    writer(8, (b, at, value) => (scratch.setFloat64(0, value, little), fromScratch(b, at, 8))),
  );
}

defineIntegers(
  '8',
  1,
  (b, at) => b[at],
  (b, at, value) => (b[at] = value),
);
defineOrder('LE', true);
defineOrder('BE', false);

module.exports = methods;
