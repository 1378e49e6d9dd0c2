// Where a Buffer's bytes come from. Builtins take these from create.js, which also gives Buffers their methods.
'use strict';
const { UTF8, UTF16LE } = require('./encodings.js');
const native = binding('buffer');
const { byteLength, write } = native;

// Buffer itself must be callable without `new`, so instances come from this class, whose prototype it shares.
class Bytes extends Uint8Array {
  /** @param {any} [source] @param {any} [offset] @param {any} [length] */
  constructor(source, offset, length) {
    super(source, offset, length);
  }
}

const POOL_SIZE = 64 * 1024;

/** Stands in for Buffer until that exists. */
let settings = { poolSize: POOL_SIZE };
let poolMemory = new ArrayBuffer(0);
let pool = new Uint8Array(poolMemory);
let poolEnd = 0;
let poolUsed = 0;
/** @type {WeakSet<object>} */
const pools = new WeakSet();

/** @param {{ poolSize: number }} owner */
function takePoolSizeFrom(owner) {
  owner.poolSize = POOL_SIZE;
  settings = owner;
}

function startPool() {
  poolMemory = new ArrayBuffer(settings.poolSize >>> 0);
  pool = new Uint8Array(poolMemory);
  poolEnd = pool.length;
  poolUsed = 0;
  native.preventDetaching(pool);
  pools.add(poolMemory);
}

/** @param {object} arrayBuffer Whether unrelated Buffers share it, so that it must not be transferred. */
const isPool = (arrayBuffer) => pools.has(arrayBuffer);

/** @param {number} size It fits in what is left of the pool. @returns {any} */
function takeFromPool(size) {
  const buffer = new Bytes(poolMemory, poolUsed, size);
  poolUsed = (poolUsed + size + 7) & ~7;
  return buffer;
}

/** @param {number} size @returns {any} A Buffer with memory of its own. */
const allocateUnpooled = (size) => new Bytes(size);

/** @param {number} size @returns {any} A Buffer that shares its memory if it is small. */
function allocate(size) {
  if (size === 0 || size >= settings.poolSize >>> 1) return allocateUnpooled(size);
  if (size > poolEnd - poolUsed) startPool();
  return takeFromPool(size);
}

/** @param {string} text @param {number} id An encoding. @returns {any} */
function fromString(text, id) {
  const most = text.length * (id === UTF8 ? 3 : id === UTF16LE ? 2 : 1);
  // Writing straight into the pool spares a pass to measure the text.
  if (most > 0 && most <= poolEnd - poolUsed && most < settings.poolSize >>> 1) {
    return takeFromPool(write(pool, poolUsed, poolEnd, id, text));
  }
  const size = byteLength(text, id);
  const buffer = allocate(size);
  const written = write(buffer, 0, size, id, text);
  return written === size ? buffer : new Bytes(buffer.buffer, buffer.byteOffset, written);
}

module.exports = { Bytes, allocate, allocateUnpooled, fromString, isPool, takePoolSizeFrom };
