// Digest algorithms by name, and a digest in progress (see digest.c).
'use strict';
const { Buffer } = require('buffer');
const { cryptoError } = require('./data.js');

const native = binding('digest');
const { slots } = native;

/** @typedef {import('./data.js').Data} Data */
/** @typedef {{ handle: object, size: number, extendable: boolean, blockSize: number, scratch: any }} Digest */

/** @type {Map<string, Digest>} */
const digests = new Map();
// Names ignore case, so there is no end to their spellings.
const MOST_SPELLINGS = 256;

/** @param {string} name @returns {Digest | undefined} */
function findDigest(name) {
  let digest = digests.get(name);
  if (digest !== undefined) return digest;
  const handle = native.find(name);
  if (handle === undefined) return undefined;
  const [size, extendable, blockSize] = slots;
  digest = { handle, size, extendable: extendable === 1, blockSize, scratch: Buffer.alloc(size) };
  if (digests.size < MOST_SPELLINGS) digests.set(name, digest);
  return digest;
}

/** @param {string} name */
function requireDigest(name) {
  const digest = findDigest(name);
  if (digest === undefined) throw cryptoError('INVALID_DIGEST', `Invalid digest: ${name}`, TypeError);
  return digest;
}

/** @returns {string[]} */
const getHashes = () => native.names().split(' ').filter(findDigest).sort();

/** @type {Digester | undefined} The one that is using the thread's resident context. */
let resident;

function vacate() {
  if (resident !== undefined) resident.context = native.evict();
  resident = undefined;
}

/** In place of an encoding's number (see buffer/encodings.js). */
const AS_BUFFER = -1;

/** @param {Digest} digest @param {number} encoding @param {number} length */
function outputFor({ scratch }, encoding, length) {
  return encoding !== AS_BUFFER && length === scratch.length ? scratch : Buffer.allocUnsafeSlow(length);
}

class Digester {
  /**
   * @param {Digest} digest
   * @param {Data} [key] Makes it an HMAC.
   * @param {object} [context] One that is under way already.
   */
  constructor(digest, key, context) {
    this.digest = digest;
    this.context = context;
    if (context !== undefined) return;
    vacate();
    native.start(digest.handle, key);
    resident = this;
  }

  /** @param {Data} data */
  update(data) {
    native.update(data, this.context);
  }

  copy() {
    return new Digester(this.digest, undefined, native.copy(this.context));
  }

  /** Nothing else may be called afterwards. */
  finish(encoding = AS_BUFFER, length = this.digest.size) {
    const output = outputFor(this.digest, encoding, length);
    if (resident === this) resident = undefined;
    return native.finish(output, encoding, this.context) ?? output;
  }
}

/** @param {Digest} digest @param {Data} data @param {number} encoding */
function digestOnce(digest, data, encoding, length = digest.size) {
  const output = outputFor(digest, encoding, length);
  vacate();
  return native.once(output, encoding, data, digest.handle) ?? output;
}

module.exports = { AS_BUFFER, Digester, digestOnce, findDigest, getHashes, requireDigest };
