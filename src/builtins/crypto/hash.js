// Hash, Hmac, hash() and timingSafeEqual().
'use strict';
const { Buffer } = require('buffer');
const { validateObject, validateString, validateUint32 } = require('../../runtime/validate.js');
const { findEncoding } = require('../buffer/encodings.js');
const { callable, inheritStreamLazily, warnOnce } = require('./classes.js');
const { cryptoError, encodeCopy, errors, isBinary, toChunk, toSecret } = require('./data.js');
const { AS_BUFFER, Digester, digestOnce, findDigest, requireDigest } = require('./digester.js');

const { equal } = binding('digest');

const finalized = () => cryptoError('HASH_FINALIZED', 'Digest already called');

/** What is no encoding asks for a Buffer. @param {any} name */
const outputEncoding = (name) => (name === undefined ? AS_BUFFER : findEncoding(`${name}`));

/** @param {import('./digester.js').Digest} digest @param {any} length */
function outputLength(digest, length) {
  if (length === undefined && digest.extendable) {
    warnOnce('DEP0198', 'Creating SHAKE128/256 digests without an explicit options.outputLength is deprecated.');
  }
  if (length === undefined) return digest.size;
  validateUint32(length, 'options.outputLength');
  if (digest.extendable || length === digest.size) return length;
  throw Object.assign(new Error('error:030000B2:digital envelope routines::not XOF or invalid length'), {
    library: 'digital envelope routines',
    reason: 'not XOF or invalid length',
    code: 'ERR_OSSL_EVP_NOT_XOF_OR_INVALID_LENGTH',
  });
}

/** @param {any} algorithm */
function startHash(algorithm) {
  validateString(algorithm, 'algorithm');
  const digest = findDigest(algorithm);
  if (digest === undefined) throw new Error('Digest method not supported');
  return new Digester(digest);
}

/** @type {(stream: DigestStream, isFinishing: boolean) => Digester | undefined} Nothing once it has finished. */
let digesterOf;

class DigestStream {
  _options;
  /** @type {Digester | undefined} */
  #digester;

  static {
    digesterOf = (stream, isFinishing) => {
      const digester = stream.#digester;
      if (isFinishing) stream.#digester = undefined;
      return digester;
    };
  }

  /** @param {Digester} digester @param {unknown} options */
  constructor(digester, options) {
    this._options = options;
    this.#digester = digester;
  }

  /** @param {unknown} data @param {unknown} [encoding] */
  update(data, encoding) {
    const chunk = toChunk(data, encoding);
    if (this.#digester === undefined) throw finalized();
    this.#digester.update(chunk);
    return this;
  }

  /** @param {unknown} chunk @param {string} encoding @param {() => void} callback */
  _transform(chunk, encoding, callback) {
    this.update(chunk, encoding);
    callback();
  }
}
inheritStreamLazily(DigestStream, 'Transform');

class Hash extends DigestStream {
  #length;
  /** @type {any} What the stream ended with: digest() may still ask for it, once. */
  #streamed;

  /** @param {string | Digester} algorithm @param {any} [options] */
  constructor(algorithm, options) {
    const digester = algorithm instanceof Digester ? algorithm : startHash(algorithm);
    super(digester, options);
    this.#length = outputLength(digester.digest, options?.outputLength);
  }

  /** @param {object} [options] */
  copy(options) {
    const digester = digesterOf(this, false);
    if (digester === undefined) throw finalized();
    return new Hash(digester.copy(), options);
  }

  /** @param {unknown} [encoding] */
  digest(encoding) {
    const id = outputEncoding(encoding);
    const digester = digesterOf(this, true);
    if (digester !== undefined) return digester.finish(id, this.#length);
    const streamed = this.#streamed;
    this.#streamed = undefined;
    if (streamed === undefined) throw finalized();
    return encodeCopy(streamed, id !== AS_BUFFER && encoding);
  }

  /** @param {(error: null, output: unknown) => void} callback */
  _flush(callback) {
    if (digesterOf(this, false)) this.#streamed = this.digest();
    callback(null, this.#streamed);
  }
}

class Hmac extends DigestStream {
  /** @param {string} hmac @param {unknown} key @param {any} [options] */
  constructor(hmac, key, options) {
    validateString(hmac, 'hmac');
    const encoding = options?.encoding ?? undefined;
    if (encoding !== undefined) validateString(encoding, 'options.encoding');
    const secret = toSecret(key, encoding);
    super(new Digester(requireDigest(hmac), secret), options);
  }

  /** @param {unknown} [encoding] */
  digest(encoding) {
    const id = outputEncoding(encoding);
    return digesterOf(this, true)?.finish(id) ?? (id === AS_BUFFER ? Buffer.alloc(0) : '');
  }

  /** @param {(error: null, output: unknown) => void} callback */
  _flush(callback) {
    callback(null, this.digest());
  }
}

/** @param {string} algorithm @param {any} input @param {any} [options] An encoding, or `outputEncoding` and `outputLength`. */
function hash(algorithm, input, options = 'hex') {
  validateString(algorithm, 'algorithm');
  if (typeof input !== 'string' && !ArrayBuffer.isView(input)) {
    throw errors().invalidArgType('input', 'string|Buffer|TypedArray|DataView', input);
  }
  let encoding = options;
  let length;
  if (typeof options !== 'string') {
    validateObject(options, 'options');
    ({ outputEncoding: encoding = 'hex', outputLength: length } = options);
    validateString(encoding, 'outputEncoding');
    if (length !== undefined) validateUint32(length, 'outputLength');
  }
  const id = outputEncoding(encoding);
  if (id === AS_BUFFER && encoding.toLowerCase() !== 'buffer') throw errors().invalidArgValue('outputEncoding', encoding);
  const digest = findDigest(algorithm);
  if (digest === undefined) throw new Error(`Digest method ${algorithm} is not supported`);
  if (length !== undefined && length !== digest.size && !digest.extendable) {
    throw new Error(`Output length ${length} is invalid for ${algorithm}, which does not support XOF`);
  }
  return digestOnce(digest, input, id, outputLength(digest, length));
}

/** @param {unknown} buf1 @param {unknown} buf2 @returns {boolean} */
function timingSafeEqual(buf1, buf2) {
  const expected = 'ArrayBuffer|Buffer|TypedArray|DataView';
  if (!isBinary(buf1)) throw errors().invalidArgType('buf1', expected, buf1);
  if (!isBinary(buf2)) throw errors().invalidArgType('buf2', expected, buf2);
  if (buf1.byteLength === buf2.byteLength) return equal(buf1, buf2);
  throw cryptoError('TIMING_SAFE_EQUAL_LENGTH', 'Input buffers must have the same byte length', RangeError);
}

module.exports = {
  Hash: callable(Hash, 'DEP0179'),
  Hmac: callable(Hmac, 'DEP0181'),
  createHash: (/** @type {string} */ algorithm, /** @type {object} */ options) => new Hash(algorithm, options),
  /** @param {string} hmac @param {unknown} key @param {object} [options] */
  createHmac: (hmac, key, options) => new Hmac(hmac, key, options),
  hash,
  timingSafeEqual,
};
