// Cipheriv and Decipheriv.
'use strict';
const { Buffer } = require('buffer');
const { validateString } = require('../../runtime/validate.js');
const { requireCipher } = require('./cipher-list.js');
const { callable, inheritStreamLazily } = require('./classes.js');
const { cryptoError, encodeCopy, errors, sizeOf, toChunk, toData, toSecret } = require('./data.js');

const native = binding('cipher');
const { MOST_GROWTH, LONGEST_TAG } = native.constants;

const GCM_TAG_LENGTHS = [4, 8, 12, 13, 14, 15, 16];
const UNAUTHENTIC = 'Unsupported state or unable to authenticate data';

/** Small results are made here and copied out, so that each has memory of exactly its own length. */
const scratch = Buffer.alloc(512);

/** @param {number} start @param {number} end @returns {any} */
function takeScratch(start, end) {
  const taken = Buffer.allocUnsafeSlow(end - start);
  for (let at = start; at < end; at++) {
    taken[at - start] = scratch[at];
    scratch[at] = 0;
  }
  return taken;
}

/** @param {string} operation */
const invalidState = (operation) => cryptoError('INVALID_STATE', `Invalid state for operation ${operation}`);

/** @param {number} length */
const invalidTagLength = (length) => cryptoError('INVALID_AUTH_TAG', `Invalid authentication tag length: ${length}`, TypeError);

/** @param {any} options @param {string} name @returns {number | undefined} */
function sizeOption(options, name) {
  const value = options?.[name] ?? undefined;
  if (value === undefined || value === value >>> 0) return value;
  throw errors().invalidArgValue(`options.${name}`, value);
}

/** One message's way through a cipher. */
class Run {
  /** @param {any} name @param {unknown} key @param {unknown} iv @param {any} options @param {boolean} encrypts */
  constructor(name, key, iv, options, encrypts) {
    validateString(name, 'cipher');
    const encoding = options?.encoding ?? undefined;
    if (encoding !== undefined) validateString(encoding, 'options.encoding');
    const secret = toSecret(key, encoding);
    const nonce = iv === null ? '' : toData(iv, 'iv');
    const given = sizeOption(options, 'authTagLength');
    const cipher = requireCipher(name);
    this.cipher = cipher;
    this.encrypts = encrypts;
    this.tagLength = cipher.authenticated ? (given ?? LONGEST_TAG) : undefined;
    /** @type {object | undefined} Until it is finished. */
    this.context = native.start(cipher.handle, secret, nonce, encrypts, this.tagLength);
    if (cipher.mode === 'gcm' && given !== undefined && !GCM_TAG_LENGTHS.includes(given)) throw invalidTagLength(given);
    if (given === undefined && (cipher.mode === 'ccm' || cipher.mode === 'ocb')) {
      throw cryptoError('INVALID_AUTH_TAG', `authTagLength required for ${name}`, TypeError);
    }
    // CCM counts the message in the bytes that the nonce leaves free.
    this.longest = cipher.mode === 'ccm' ? Math.min(256 ** (15 - sizeOf(nonce)), 2 ** 31) - 1 : Infinity;
    /** @type {any} The one that was made, or that is to be checked. */
    this.tag = undefined;
    this.hasData = false;
    this.isForged = false;
  }

  /** @param {number} length */
  checkLength(length) {
    if (length > this.longest) throw cryptoError('INVALID_MESSAGELEN', 'Invalid message length', RangeError);
  }

  /** @param {import('./data.js').Data} data */
  update(data) {
    const { context, cipher } = this;
    if (context === undefined) throw new Error('Trying to add data in unsupported state');
    const size = sizeOf(data);
    this.checkLength(size);
    const room = cipher.blockSize === 1 && cipher.mode !== 'wrap' ? size : size + MOST_GROWTH;
    const output = room > size && room <= scratch.length ? scratch : Buffer.allocUnsafeSlow(room);
    let written = 0;
    this.hasData = true;
    try {
      written = native.update(context, data, output);
    } catch (error) {
      // CCM checks the tag here, but the verdict is final()'s to give.
      if (cipher.mode !== 'ccm' || this.encrypts) throw error;
      this.isForged = true;
    }
    if (output === scratch) return takeScratch(0, written);
    return written === room ? output : Buffer.from(output.buffer.transfer(written));
  }

  final() {
    const { context, cipher, encrypts } = this;
    if (context === undefined) throw cryptoError('INVALID_STATE', 'Invalid state');
    // CCM does all of its work in update(), even for an empty message.
    if (cipher.mode === 'ccm' && !this.hasData) this.update('');
    this.context = undefined;
    if (encrypts || !cipher.authenticated) {
      const tagLength = this.tagLength ?? 0;
      const end = native.finish(context, scratch, tagLength);
      if (cipher.authenticated) this.tag = takeScratch(end - tagLength, end);
      return takeScratch(0, end - tagLength);
    }
    try {
      if (this.tag !== undefined && !this.isForged) return takeScratch(0, native.finish(context, scratch, 0));
    } catch {
      // Whatever the reason, the data is not to be trusted.
    }
    throw new Error(UNAUTHENTIC);
  }
}

/** @type {(stream: any) => Run} */
let runOf;

class CipherStream {
  _options;
  #run;
  /** @type {any} */
  #decoder;

  static {
    runOf = (stream) => stream.#run;
  }

  /** @param {Run} run @param {unknown} options */
  constructor(run, options) {
    this._options = options;
    this.#run = run;
  }

  /** @param {unknown} data @param {unknown} [inputEncoding] @param {string} [outputEncoding] */
  update(data, inputEncoding, outputEncoding) {
    const output = this.#run.update(toChunk(data, inputEncoding));
    return outputEncoding && outputEncoding !== 'buffer' ? this.#decoderFor(outputEncoding).write(output) : output;
  }

  /** @param {string} [outputEncoding] */
  final(outputEncoding) {
    const output = this.#run.final();
    return outputEncoding && outputEncoding !== 'buffer' ? this.#decoderFor(outputEncoding).end(output) : output;
  }

  /** @param {string} encoding */
  #decoderFor(encoding) {
    const { StringDecoder } = require('string_decoder');
    const decoder = (this.#decoder ??= new StringDecoder(encoding));
    if (decoder.encoding === encoding || decoder.encoding === new StringDecoder(encoding).encoding) return decoder;
    throw errors().invalidArgValue('outputEncoding', encoding, `cannot be changed from '${decoder.encoding}'`);
  }

  setAutoPadding(autoPadding = true) {
    const { context } = this.#run;
    if (context === undefined || !native.setPadding(context, Boolean(autoPadding))) throw invalidState('setAutoPadding');
    return this;
  }

  /** @param {unknown} buffer @param {any} [options] */
  setAAD(buffer, options) {
    const run = this.#run;
    const data = toData(buffer, 'buffer', options?.encoding);
    const length = sizeOption(options, 'plaintextLength');
    const needsLength = run.cipher.mode === 'ccm';
    if (run.context === undefined || !run.cipher.authenticated) throw invalidState('setAAD');
    if (needsLength && length === undefined) {
      throw errors().codedError(TypeError, 'ERR_MISSING_ARGS', 'options.plaintextLength required for CCM mode with AAD');
    }
    run.checkLength(length ?? 0);
    if (!native.authenticate(run.context, data, needsLength ? length : undefined)) throw invalidState('setAAD');
    return this;
  }

  /** @param {unknown} chunk @param {string} encoding @param {(error: unknown, output?: unknown) => void} callback */
  _transform(chunk, encoding, callback) {
    callback(null, this.update(chunk, encoding));
  }

  /** @param {(error: unknown, output?: unknown) => void} callback */
  _flush(callback) {
    let output;
    try {
      output = this.final();
    } catch (error) {
      return callback(error);
    }
    callback(null, output);
  }
}
inheritStreamLazily(CipherStream, 'Transform');

class Cipheriv extends CipherStream {
  /** @param {unknown} cipher @param {unknown} key @param {unknown} iv @param {unknown} [options] */
  constructor(cipher, key, iv, options) {
    super(new Run(cipher, key, iv, options, true), options);
  }

  getAuthTag() {
    const { tag } = runOf(this);
    if (tag === undefined) throw invalidState('getAuthTag');
    return encodeCopy(tag);
  }
}

class Decipheriv extends CipherStream {
  /** @param {unknown} cipher @param {unknown} key @param {unknown} iv @param {unknown} [options] */
  constructor(cipher, key, iv, options) {
    super(new Run(cipher, key, iv, options, false), options);
  }

  /** @param {unknown} buffer @param {string} [encoding] */
  setAuthTag(buffer, encoding) {
    const run = runOf(this);
    const tag = toData(buffer, 'buffer', encoding);
    if (run.context === undefined || !run.cipher.authenticated || run.tag !== undefined) throw invalidState('setAuthTag');
    if (sizeOf(tag) !== run.tagLength) throw invalidTagLength(sizeOf(tag));
    if (!native.setTag(run.context, tag)) throw invalidState('setAuthTag');
    run.tag = tag;
    return this;
  }
}

module.exports = {
  Cipheriv: callable(Cipheriv),
  Decipheriv: callable(Decipheriv),
  /** @param {string} cipher @param {unknown} key @param {unknown} iv @param {object} [options] */
  createCipheriv: (cipher, key, iv, options) => new Cipheriv(cipher, key, iv, options),
  /** @param {string} cipher @param {unknown} key @param {unknown} iv @param {object} [options] */
  createDecipheriv: (cipher, key, iv, options) => new Decipheriv(cipher, key, iv, options),
};
