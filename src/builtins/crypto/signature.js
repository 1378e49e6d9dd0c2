// Sign, Verify, sign() and verify(), and RSA's four encryption functions.
'use strict';
const { validateString } = require('../../runtime/validate.js');
const { callable, inheritStreamLazily } = require('./classes.js');
const { cryptoError, encode, errors, shaping, toChunk, toData } = require('./data.js');
const { Digester, findDigest, requireDigest } = require('./digester.js');
const { kindOf } = require('./key.js');
const { toPrivateKey, toPublicKey } = require('./key-object.js');

const native = binding('signature');
const { RSA_PKCS1_PADDING, RSA_PKCS1_OAEP_PADDING } = binding('crypto_constants').constants;

/** @param {any} options @param {string} name */
function integerOption(options, name) {
  const value = options[name];
  if (value === undefined || value === (value | 0)) return value;
  throw errors().invalidArgValue(`options.${name}`, value);
}

/** @param {any} key The options come with the key. @returns {[padding?: number, saltLength?: number, isPaired?: boolean]} */
function signingOptions(key) {
  if (typeof key !== 'object') return [undefined, undefined, false];
  const { dsaEncoding = 'der', context } = key;
  if (dsaEncoding !== 'der' && dsaEncoding !== 'ieee-p1363') throw errors().invalidArgValue('options.dsaEncoding', dsaEncoding);
  if (context?.byteLength > 0) throw cryptoError('OPERATION_FAILED', 'Context parameter is unsupported');
  return [integerOption(key, 'padding'), integerOption(key, 'saltLength'), dsaEncoding !== 'der'];
}

/** @param {unknown} key */
function signingKey(key) {
  if (!key) throw cryptoError('SIGN_KEY_REQUIRED', 'No key provided to sign');
  return toPrivateKey(key);
}

const notInitialised = () => cryptoError('INVALID_STATE', 'Not initialised');

/** @type {(stream: unknown, key: import('./key.js').Key) => unknown[]} Finishes the digest: the first arguments of the binding. */
let takeDigest;

class DigestingStream {
  _options;
  /** @type {Digester | undefined} Until it is finished. */
  #digester;

  static {
    takeDigest = (/** @type {any} */ stream, key) => {
      const digester = stream.#digester;
      if (digester === undefined) throw notInitialised();
      if (kindOf(key)?.startsWith('ed')) throw cryptoError('UNSUPPORTED_OPERATION', 'Unsupported crypto operation');
      stream.#digester = undefined;
      return [key.material, digester.digest.handle, digester.finish(), true];
    };
  }

  /** @param {string} algorithm @param {object} [options] */
  constructor(algorithm, options) {
    validateString(algorithm, 'algorithm');
    const digest = findDigest(algorithm.toLowerCase() === 'dss1' ? 'sha1' : algorithm);
    if (digest === undefined) throw cryptoError('INVALID_DIGEST', 'Invalid digest', TypeError);
    this._options = options;
    this.#digester = new Digester(digest);
  }

  /** @param {unknown} data @param {unknown} [encoding] */
  update(data, encoding) {
    const chunk = toChunk(data, encoding);
    if (this.#digester === undefined) throw notInitialised();
    this.#digester.update(chunk);
    return this;
  }

  /** @param {unknown} chunk @param {string} encoding @param {() => void} callback */
  _write(chunk, encoding, callback) {
    this.update(chunk, encoding);
    callback();
  }
}
inheritStreamLazily(DigestingStream, 'Writable');

class Sign extends DigestingStream {
  /** @param {unknown} privateKey @param {string} [encoding] */
  sign(privateKey, encoding) {
    const key = signingKey(privateKey);
    const options = signingOptions(privateKey);
    return encode(native.sign(...takeDigest(this, key), ...options), encoding);
  }
}

class Verify extends DigestingStream {
  /** @param {unknown} publicKey @param {unknown} signature @param {string} [encoding] @returns {boolean} */
  verify(publicKey, signature, encoding) {
    const given = toData(signature, 'signature', encoding);
    const key = toPublicKey(publicKey);
    const options = signingOptions(publicKey);
    return native.verify(...takeDigest(this, key), ...options, given);
  }
}

/** @param {any} algorithm @param {unknown} data @param {unknown} input @param {(input: unknown) => import('./key.js').Key} toKey */
function oneShotArguments(algorithm, data, input, toKey) {
  if (algorithm != null) validateString(algorithm, 'algorithm');
  const message = toData(data, 'data');
  const { material } = toKey(input);
  return [material, algorithm == null ? undefined : requireDigest(algorithm).handle, message, false, ...signingOptions(input)];
}

/** @param {unknown} algorithm @param {unknown} data @param {unknown} key @param {unknown} [callback] */
function sign(algorithm, data, key, callback) {
  const args = oneShotArguments(algorithm, data, key, signingKey);
  return callback === undefined ? encode(native.sign(...args)) : native.sign(...args, shaping(callback));
}

/** @param {unknown} algorithm @param {unknown} data @param {unknown} key @param {unknown} signature @param {unknown} [callback] */
function verify(algorithm, data, key, signature, callback) {
  const given = toData(signature, 'signature');
  const args = oneShotArguments(algorithm, data, key, toPublicKey);
  return native.verify(...args, given, callback === undefined ? undefined : shaping(callback, Boolean));
}

/** @param {any} name */
function oaepDigest(name) {
  if (name === undefined) return undefined;
  validateString(name, 'key.oaepHash');
  const digest = findDigest(name);
  if (digest === undefined) throw errors().codedError(Error, 'ERR_OSSL_EVP_INVALID_DIGEST', 'Invalid digest used');
  return digest.handle;
}

/** @param {number} direction @param {typeof toPublicKey} toKey @param {number} defaultPadding */
const rsaFunction = (direction, toKey, defaultPadding) => (/** @type {any} */ key, /** @type {unknown} */ buffer) => {
  const { encoding, oaepHash, oaepLabel, padding: given } = key ?? {};
  const padding = given || defaultPadding;
  const digest = oaepDigest(oaepHash);
  const label = oaepLabel === undefined ? undefined : toData(oaepLabel, 'key.oaepLabel', encoding);
  // OpenSSL 3.0 has no implicit rejection: whether this padding was right would show in the time taken, and give the key away.
  if (direction === native.constants.PRIVATE_DECRYPT && padding === RSA_PKCS1_PADDING) {
    throw errors().codedError(
      TypeError,
      'ERR_INVALID_ARG_VALUE',
      'RSA_PKCS1_PADDING is no longer supported for private decryption',
    );
  }
  const { material } = toKey(key);
  const oaep = padding === RSA_PKCS1_OAEP_PADDING ? [digest, label] : [];
  return encode(native.rsa(direction, material, toData(buffer, 'buffer', encoding), padding, ...oaep));
};

module.exports = {
  Sign: callable(Sign),
  Verify: callable(Verify),
  createSign: (/** @type {string} */ algorithm, /** @type {object} */ options) => new Sign(algorithm, options),
  createVerify: (/** @type {string} */ algorithm, /** @type {object} */ options) => new Verify(algorithm, options),
  sign,
  verify,
  publicEncrypt: rsaFunction(native.constants.PUBLIC_ENCRYPT, toPublicKey, RSA_PKCS1_OAEP_PADDING),
  privateDecrypt: rsaFunction(native.constants.PRIVATE_DECRYPT, toPrivateKey, RSA_PKCS1_OAEP_PADDING),
  privateEncrypt: rsaFunction(native.constants.PRIVATE_ENCRYPT, toPrivateKey, RSA_PKCS1_PADDING),
  publicDecrypt: rsaFunction(native.constants.PUBLIC_DECRYPT, toPublicKey, RSA_PKCS1_PADDING),
};
