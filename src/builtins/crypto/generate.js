// generateKeyPair and generateKey.
'use strict';
const checks = require('../../runtime/validate.js');
const { cryptoError, errors, incompatiblePair, shaping } = require('./data.js');
const { assemble, fromBigInt, publicHalf } = require('./key.js');
const { keyWriter } = require('./key-formats.js');
const { toKeyObject } = require('./key-object.js');

const native = binding('keygen');
const { validateInt32, validateObject, validateOneOf, validateString, validateUint32 } = checks;

/** @typedef {import('./key.js').Key} Key */
/** @typedef {{ settings?: Record<string, unknown>, domain?: Key }} Recipe The settings are those of `openssl genpkey`. */

/** @param {unknown} type */
const unsupportedType = (type) => errors().invalidArgValue('type', type, 'must be a supported key type');

/** @param {any} options */
function rsaSettings({ modulusLength, publicExponent }) {
  validateUint32(modulusLength, 'options.modulusLength');
  if (publicExponent != null) validateUint32(publicExponent, 'options.publicExponent');
  return { rsa_keygen_bits: modulusLength, rsa_keygen_pubexp: publicExponent };
}

/** @param {any} name @param {string} option @param {string} role */
function pssDigest(name, option, role) {
  if (name === undefined) return undefined;
  validateString(name, option);
  const digest = require('./digester.js').findDigest(name);
  if (digest === undefined) throw cryptoError('INVALID_DIGEST', `Invalid ${role}: ${name}`, TypeError);
  return digest;
}

/** @param {any} options @returns {Recipe} */
function dhRecipe({ group, prime, primeLength, generator }) {
  if (group != null) {
    for (const [name, value] of Object.entries({ prime, primeLength, generator })) {
      if (value != null) throw incompatiblePair('group', name);
    }
    validateString(group, 'options.group');
    return { domain: assemble('dh', { p: binding('agreement').groupPrime(group), g: fromBigInt(2n) }) };
  }
  if (prime != null && primeLength != null) throw incompatiblePair('prime', 'primeLength');
  if (prime != null) checks.validateView(prime, 'options.prime');
  else if (primeLength != null) validateInt32(primeLength, 'options.primeLength', 0);
  else
    throw errors().codedError(
      TypeError,
      'ERR_MISSING_OPTION',
      'At least one of the group, prime, or primeLength options is required',
    );
  if (generator != null) validateInt32(generator, 'options.generator', 0);
  if (prime != null) return { domain: assemble('dh', { p: prime, g: fromBigInt(BigInt(generator ?? 2)) }) };
  return { settings: { dh_paramgen_prime_len: primeLength, dh_paramgen_generator: generator ?? 2 } };
}

/** @type {Record<string, (options: any) => Recipe>} */
const RECIPES = {
  rsa: (options) => ({ settings: rsaSettings(options) }),
  'rsa-pss'(options) {
    const settings = rsaSettings(options);
    const { hashAlgorithm, mgf1HashAlgorithm, saltLength } = options;
    if (saltLength !== undefined) validateInt32(saltLength, 'options.saltLength', 0);
    const digest = pssDigest(hashAlgorithm, 'options.hashAlgorithm', 'digest');
    pssDigest(mgf1HashAlgorithm, 'options.mgf1HashAlgorithm', 'MGF1 digest');
    const restrictions = {
      rsa_pss_keygen_md: hashAlgorithm,
      rsa_pss_keygen_mgf1_md: mgf1HashAlgorithm ?? hashAlgorithm,
      rsa_pss_keygen_saltlen: saltLength ?? digest?.size,
    };
    return { settings: { ...settings, ...restrictions } };
  },
  dsa({ modulusLength, divisorLength }) {
    validateUint32(modulusLength, 'options.modulusLength');
    if (divisorLength != null) validateInt32(divisorLength, 'options.divisorLength', 0);
    return { settings: { dsa_paramgen_bits: modulusLength, dsa_paramgen_q_bits: divisorLength } };
  },
  ec({ namedCurve, paramEncoding }) {
    validateString(namedCurve, 'options.namedCurve');
    if (paramEncoding != null && paramEncoding !== 'named' && paramEncoding !== 'explicit') {
      throw errors().invalidArgValue('options.paramEncoding', paramEncoding);
    }
    const group = require('./curves.js').requireCurve(namedCurve);
    return { settings: { ec_paramgen_curve: group, ec_param_enc: paramEncoding === 'explicit' ? 'explicit' : undefined } };
  },
  dh: dhRecipe,
};
const FIXED_KINDS = ['ed25519', 'ed448', 'x25519', 'x448'];

/**
 * Checks the options, and gives a function that makes the private key's material here or, given a callback, on the pool.
 * @param {string} type
 * @param {unknown} options
 * @returns {(callback?: import('./data.js').Callback) => object}
 */
function keyPairMaker(type, options) {
  const hasOptions = Object.hasOwn(RECIPES, type);
  if (!hasOptions && !FIXED_KINDS.includes(type)) throw unsupportedType(type);
  if (hasOptions) validateObject(options, 'options');
  const { settings = {}, domain } = hasOptions ? RECIPES[type](options) : {};
  const lines = Object.entries(settings).map(([name, value]) => (value == null ? '' : `${name}:${value}\n`));
  return (callback) => native.keyPair(type, lines.join(''), domain?.material, callback);
}

/** @param {any} type @param {any} options */
function planKeyPair(type, options) {
  validateString(type, 'type');
  const [writePublic, writePrivate] = ['publicKeyEncoding', 'privateKeyEncoding'].map((name, isPrivate) => {
    const encoding = options?.[name];
    if (encoding == null) return toKeyObject;
    if (typeof encoding !== 'object') throw errors().invalidArgValue(`options.${name}`, encoding);
    return keyWriter(encoding, type, isPrivate === 1, `options.${name}`);
  });
  if (options !== undefined) validateObject(options, 'options');
  /** @param {object} material */
  function write(material) {
    /** @type {Key} */
    const key = { type: 'private', material };
    return { publicKey: writePublic(publicHalf(key)), privateKey: writePrivate(key) };
  }
  return { make: keyPairMaker(type, options), write };
}

/** @param {string} type @param {any} options @param {any} [callback] */
function generateKeyPair(type, options, callback) {
  if (typeof options === 'function') [options, callback] = [undefined, options];
  checks.validateFunction(callback, 'callback');
  const { make, write } = planKeyPair(type, options);
  make((error, material) => {
    let pair;
    try {
      if (error) throw error;
      pair = write(material);
    } catch (failure) {
      return callback(failure);
    }
    callback(null, pair.publicKey, pair.privateKey);
  });
}

Object.defineProperty(generateKeyPair, Symbol.for('nodejs.util.promisify.custom'), {
  value: (/** @type {string} */ type, /** @type {unknown} */ options) =>
    new Promise((resolve, reject) => {
      /** @type {(error: unknown, publicKey: unknown, privateKey: unknown) => void} */
      const settle = (error, publicKey, privateKey) => (error ? reject(error) : resolve({ publicKey, privateKey }));
      generateKeyPair(type, options, settle);
    }),
});

/** @param {string} type @param {object} [options] */
function generateKeyPairSync(type, options) {
  const { make, write } = planKeyPair(type, options);
  return write(make());
}

/** @param {any} type @param {any} options */
function secretSize(type, options) {
  validateString(type, 'type');
  validateObject(options, 'options');
  const { length } = options;
  if (type === 'hmac') validateInt32(length, 'options.length', 8);
  else if (type === 'aes') validateOneOf(length, 'options.length', [128, 192, 256]);
  else throw unsupportedType(type);
  return length >> 3;
}

/** @param {ArrayBuffer} material */
const toSecretKeyObject = (material) => toKeyObject({ type: 'secret', material });

/** @param {string} type @param {any} options @param {unknown} callback */
function generateKey(type, options, callback) {
  if (typeof options === 'function') [options, callback] = [undefined, options];
  binding('pooled_random').bytes(secretSize(type, options), shaping(callback, toSecretKeyObject));
}

/** @param {string} type @param {object} options */
const generateKeySync = (type, options) => toSecretKeyObject(binding('pooled_random').bytes(secretSize(type, options)));

module.exports = { generateKey, generateKeyPair, generateKeyPairSync, generateKeySync, keyPairMaker };
