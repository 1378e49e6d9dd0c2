// Asymmetric keys in and out of PEM, DER, JWK and raw bytes, by the options that programs give.
'use strict';
const { validateObject, validateOneOf, validateString } = require('../../runtime/validate.js');
const { LATIN1 } = require('../buffer/encodings.js');
const { cryptoError, encode, errors, isBinary, toBuffer, toData } = require('./data.js');
const { digestOnce, requireDigest } = require('./digester.js');
const { kindOf } = require('./key.js');

const native = binding('key_codec');

/** @typedef {import('./key.js').Key} Key */

const CURVE_KINDS = ['ec', 'ed25519', 'ed448', 'x25519', 'x448'];

/** @param {string} encoding @param {string} reason */
const incompatible = (encoding, reason) =>
  cryptoError('INCOMPATIBLE_KEY_OPTIONS', `The selected key encoding ${encoding} ${reason}.`);

/** @param {unknown} value */
const isData = (value) => typeof value === 'string' || isBinary(value);

/** @param {any} options @param {boolean} isPrivate @returns {Key} */
function readRaw({ key, format, asymmetricKeyType: kind, namedCurve }, isPrivate) {
  const { keyOfPoint, keyOfScalar, requireCurve } = require('./curves.js');
  if (isPrivate && format === 'raw-public') throw errors().invalidArgValue('key.format', format);
  validateOneOf(kind, 'key.asymmetricKeyType', CURVE_KINDS);
  if (kind === 'ec') validateString(namedCurve, 'key.namedCurve');
  const group = kind === 'ec' ? requireCurve(namedCurve) : undefined;
  const read = (format === 'raw-public' ? keyOfPoint : keyOfScalar)(kind, group, toBuffer(key, 'key.key'));
  if (read === undefined) throw errors().codedError(TypeError, 'ERR_INVALID_ARG_VALUE', 'Invalid key data');
  return read;
}

/** @type {Map<string, WeakRef<object>>} By a digest of their PEM, the oldest first. */
const recentKeys = new Map();
const MOST_RECENT_KEYS = 32;

/**
 * Programs pass the same PEM for every signature. Decoding it and preparing the key take longer than signing does.
 * @param {import('./data.js').Data} pem
 * @param {boolean} isPrivate
 */
function decodePem(pem, isPrivate) {
  const id = `${isPrivate}${digestOnce(requireDigest('sha256'), pem, LATIN1)}`;
  let material = recentKeys.get(id)?.deref();
  if (material !== undefined) return material;
  material = /** @type {object} */ (native.decode(pem, undefined, isPrivate));
  if (recentKeys.size >= MOST_RECENT_KEYS) recentKeys.delete(/** @type {string} */ (recentKeys.keys().next().value));
  recentKeys.set(id, new WeakRef(material));
  return material;
}

/**
 * @param {any} options `key`, which is data or a JWK, and how it is encoded.
 * @param {boolean} isPrivate
 * @returns {Key}
 */
function readKey(options, isPrivate) {
  const { key, format = 'pem', type, encoding, passphrase } = options;
  const role = isPrivate ? 'private' : 'public';
  if (format === 'jwk') {
    validateObject(key, 'key.key');
    return require('./jwk.js').importJwk(key, isPrivate);
  }
  if (format === 'raw-public' || format === 'raw-private')
    return { type: role, material: readRaw(options, isPrivate).material };
  if (!isData(key)) {
    throw errors().invalidArgType('key.key', 'string|ArrayBuffer|Buffer|TypedArray|DataView|KeyObject|CryptoKey', key);
  }
  if (format !== 'pem' && format !== 'der') throw errors().invalidArgValue('options.format', format);
  const isKnown = ['pkcs1', 'pkcs8', 'sec1'].includes(type) || (type === 'spki' && !isPrivate);
  if (!isKnown && (type !== undefined || format === 'der')) throw errors().invalidArgValue('options.type', type);
  if (passphrase !== undefined && !isData(passphrase)) throw errors().invalidArgValue('options.passphrase', passphrase);
  const secret = passphrase === undefined ? undefined : toData(passphrase, 'key.passphrase', encoding);
  const data = toData(key, 'key.key', encoding);
  if (format === 'pem' && secret === undefined) return { type: role, material: decodePem(data, isPrivate) };
  return { type: role, material: native.decode(data, format === 'der' ? type : undefined, isPrivate, secret) };
}

/** @param {any} options @param {string} prefix @returns {[cipher?: object, passphrase?: unknown]} */
function encryptionOf({ format, type, cipher, passphrase, encoding }, prefix) {
  if (cipher == null) {
    if (passphrase !== undefined) throw errors().invalidArgValue(`${prefix}.cipher`, cipher);
    return [];
  }
  if (typeof cipher !== 'string') throw errors().invalidArgValue(`${prefix}.cipher`, cipher);
  if (format === 'der' && type !== 'pkcs8') throw incompatible(type, 'does not support encryption');
  if (!isData(passphrase)) throw errors().invalidArgValue(`${prefix}.passphrase`, passphrase);
  return [require('./cipher-list.js').requireCipher(cipher).handle, toData(passphrase, 'key.passphrase', encoding)];
}

/**
 * Checks the options now, before there may be a key to write.
 * @param {any} options
 * @param {string} kind
 * @param {boolean} isPrivate
 * @param {string} prefix What errors call the options.
 * @returns {(key: Key) => any}
 */
function keyWriter(options, kind, isPrivate, prefix) {
  const { format, type } = options;
  if (format === 'jwk' || format === (isPrivate ? 'raw-private' : 'raw-public')) {
    if (isPrivate && options.passphrase !== undefined) throw incompatible(format, 'does not support encryption');
    if (format === 'jwk') return require('./jwk.js').exportJwk;
    if (!CURVE_KINDS.includes(kind)) throw incompatible(format, 'can only be used for keys on curves');
    const { pointOf, scalarOf } = require('./curves.js');
    return isPrivate ? scalarOf : (key) => pointOf(key, type);
  }
  if (format !== 'pem' && format !== 'der') throw errors().invalidArgValue(`${prefix}.format`, format);
  if (!(isPrivate ? ['pkcs1', 'pkcs8', 'sec1'] : ['pkcs1', 'spki']).includes(type)) {
    throw errors().invalidArgValue(`${prefix}.type`, type);
  }
  if (type === 'pkcs1' && kind !== 'rsa') throw incompatible(type, 'can only be used for RSA keys');
  if (type === 'sec1' && kind !== 'ec') throw incompatible(type, 'can only be used for EC keys');
  const [cipher, passphrase] = isPrivate ? encryptionOf(options, prefix) : [];
  return (key) => {
    const written = native.encode(key.material, type, format === 'pem', isPrivate, cipher, passphrase);
    return format === 'pem' ? written : encode(written);
  };
}

/** @param {Key} key @param {unknown} options */
function writeKey(key, options) {
  validateObject(options, 'options');
  return keyWriter(options, kindOf(key), key.type === 'private', 'options')(key);
}

module.exports = { isData, keyWriter, readKey, writeKey };
