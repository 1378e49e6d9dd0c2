// ECDH.
'use strict';
const { validateString } = require('../../runtime/validate.js');
const { callable } = require('./classes.js');
const { convertPoint, keyOfPoint, keyOfScalar, pointOf, requireCurve } = require('./curves.js');
const { cryptoError, encode, encodeCopy, toBuffer } = require('./data.js');
const { partOf } = require('./key.js');

const { agree } = binding('agreement');

/** @param {string} message */
const failed = (message) => Object.assign(new Error(message), { code: 'ERR_CRYPTO_OPERATION_FAILED' });

/** @param {string} curve @param {unknown} key @param {unknown} encoding @param {unknown} [form] */
function toPoint(curve, key, encoding, form) {
  const point = convertPoint(curve, toBuffer(key, 'key', encoding), form);
  if (point === undefined) throw failed('Failed to convert Buffer to EC_POINT');
  return point;
}

class ECDH {
  #curve;
  /** @type {import('./key.js').Key | undefined} */
  #key;
  /** @type {any} What setPublicKey put in place of the key's own point. */
  #otherPoint;

  /** @param {string} curve */
  constructor(curve) {
    validateString(curve, 'curve');
    this.#curve = requireCurve(curve);
  }

  /** @param {unknown} key @param {string} curve @param {string} [inputEncoding] @param {string} [outputEncoding] @param {string} [format] */
  static convertKey(key, curve, inputEncoding, outputEncoding, format) {
    validateString(curve, 'curve');
    const point = toBuffer(key, 'key', inputEncoding);
    return encodeCopy(toPoint(requireCurve(curve), point, undefined, format), outputEncoding);
  }

  /** @param {string} [encoding] @param {string} [format] */
  generateKeys(encoding, format) {
    this.#key = { type: 'private', material: binding('keygen').keyPair('ec', `ec_paramgen_curve:${this.#curve}\n`) };
    this.#otherPoint = undefined;
    return this.getPublicKey(encoding, format);
  }

  /** @param {unknown} key @param {string} [inputEncoding] @param {string} [outputEncoding] */
  computeSecret(key, inputEncoding, outputEncoding) {
    const point = toBuffer(key, 'key', inputEncoding);
    if (this.#key === undefined || this.#otherPoint?.equals(pointOf(this.#key)) === false) {
      throw cryptoError('INVALID_KEYPAIR', 'Invalid key pair', RangeError);
    }
    const peer = keyOfPoint('ec', this.#curve, point);
    if (peer === undefined) throw cryptoError('ECDH_INVALID_PUBLIC_KEY', 'Public key is not valid for specified curve');
    return encode(agree(this.#key.material, peer.material), outputEncoding);
  }

  /** @param {string} [encoding] @param {string} [format] */
  getPublicKey(encoding, format) {
    if (this.#otherPoint) return encodeCopy(convertPoint(this.#curve, this.#otherPoint, format), encoding);
    if (this.#key === undefined) throw failed('Failed to get ECDH public key');
    return encodeCopy(pointOf(this.#key, format), encoding);
  }

  /** @param {string} [encoding] */
  getPrivateKey(encoding) {
    if (this.#key === undefined) throw failed('Failed to get ECDH private key');
    return encodeCopy(partOf(this.#key, 'priv'), encoding);
  }

  /** @param {unknown} key @param {string} [encoding] */
  setPublicKey(key, encoding) {
    this.#otherPoint = toPoint(this.#curve, key, encoding);
    return this;
  }

  /** @param {unknown} key @param {string} [encoding] */
  setPrivateKey(key, encoding) {
    const made = keyOfScalar('ec', this.#curve, toBuffer(key, 'key', encoding));
    if (made === undefined) throw cryptoError('INVALID_KEYTYPE', 'Private key is not valid for specified curve.', RangeError);
    this.#key = made;
    this.#otherPoint = undefined;
    return this;
  }
}

module.exports = { ECDH: callable(ECDH), createECDH: (/** @type {string} */ curve) => new ECDH(curve) };
