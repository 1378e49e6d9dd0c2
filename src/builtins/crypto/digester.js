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
    if (resident !== undefined) resident.context = native.evict();
    resident = undefined;
    native.start(digest.handle, key);
    resident = this;
  }

  /** @param {Data} data */
  update(data) {
    native.update(this.context, data);
  }

  copy() {
    return new Digester(this.digest, undefined, native.copy(this.context));
  }

  /**
   * Nothing else may be called afterwards.
   * @param {string} [encoding] Without one, the result is a Buffer.
   */
  finish(encoding, length = this.digest.size) {
    const { scratch } = this.digest;
    const output = encoding !== undefined && length === scratch.length ? scratch : Buffer.alloc(length);
    if (resident === this) resident = undefined;
    native.finish(this.context, output);
    return encoding === undefined ? output : output.toString(encoding);
  }
}

module.exports = { Digester, findDigest, getHashes, requireDigest };
