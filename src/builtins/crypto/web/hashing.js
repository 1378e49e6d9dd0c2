// HMAC, KMAC, HKDF and PBKDF2.
'use strict';
const { digestOf, hashIdentifier, jwkHashSuffix } = require('./algorithms.js');
const idl = require('./idl.js');
const { dataError, notSupported, operationError, perform } = require('./support.js');

const { whole, equal } = binding('digest');

/** @typedef {import('./algorithms.js').Algorithm} Algorithm */
/** @typedef {import('./algorithms.js').Params} Params */

/** @param {string} type @param {Record<string, idl.Converter>} required @param {typeof dataError} zeroError @returns {idl.Converter} */
function keyParams(type, required, zeroError) {
  /** @type {idl.Converter} */
  function length(value, name) {
    const bits = idl.unsignedLong(value, name);
    if (bits === 0) throw zeroError(`${type}.length cannot be 0`);
    if (bits % 8 !== 0) throw notSupported(`Unsupported ${type}.length`);
    return bits;
  }
  return idl.dictionary(type, required, { length });
}

/**
 * @param {object} mac
 * @param {string} mac.name
 * @param {string} mac.family How the names of its parameters' types begin.
 * @param {Record<string, idl.Converter>} mac.required What its keys must be told.
 * @param {idl.Converter | null} mac.signParams
 * @param {(params: Params) => number} mac.usualLength
 * @param {Required<Algorithm>['sign']} mac.sign
 * @returns {Algorithm}
 */
function authenticator({ name, family, required, signParams, usualLength, sign }) {
  const importKey = keyParams(`${family}ImportParams`, required, dataError);
  const generateKey = keyParams(`${family}KeyGenParams`, required, operationError);
  const keyLength = (/** @type {Params} */ params) => params.length ?? usualLength(params);
  return {
    name,
    params: { generateKey, importKey, keyLength: importKey, exportKey: null, sign: signParams, verify: signParams },
    usages: { secret: ['sign', 'verify'] },
    kty: 'oct',
    describe({ length: expected, hash }, key) {
      const length = key.material.byteLength * 8;
      if (length === 0) throw dataError('Zero-length key is not supported');
      if (expected !== undefined && expected !== length) throw dataError('Invalid key length');
      return { length, ...(hash && { hash }) };
    },
    generateKey: (params) => perform(binding('pooled_random').bytes, keyLength(params) / 8),
    keyLength,
    sign,
    async verify(params, slots, data, signature) {
      const given = idl.copiedBytes(signature, 'signature');
      return equal(await sign(params, slots, data), given);
    },
  };
}

/** @type {Algorithm} */
const HMAC = {
  ...authenticator({
    name: 'HMAC',
    family: 'Hmac',
    required: { hash: hashIdentifier },
    signParams: null,
    usualLength: ({ hash }) => digestOf(hash).blockSize * 8,
    sign(_, { key, algorithm }, data) {
      const { handle, size } = digestOf(algorithm.hash);
      return perform(whole, handle, key.material, data, size);
    },
  }),
  rawFormats: ['raw', 'raw-secret'],
  jwkAlgs: ({ hash }) => (jwkHashSuffix(hash) ? [`HS${jwkHashSuffix(hash)}`] : []),
};

/** @param {number} strength @returns {Algorithm} */
const kmac = (strength) => ({
  ...authenticator({
    name: `KMAC${strength}`,
    family: 'Kmac',
    required: {},
    signParams: idl.dictionary(
      'KmacParams',
      {},
      { length: idl.unsignedLong, outputLength: idl.unsignedLong, customization: idl.bufferSource },
    ),
    usualLength: () => strength,
    sign({ name, length, outputLength = length, customization }, { key }, data) {
      if (!(outputLength > 0) || outputLength % 8 !== 0) throw notSupported('Unsupported KmacParams length');
      return perform(binding('kmac').kmac, name, key.material, customization, data, outputLength / 8);
    },
  }),
  rawFormats: ['raw-secret'],
  jwkAlgs: () => [`K${strength}`],
});

/**
 * @param {string} name
 * @param {idl.Converter} deriveParams
 * @param {(params: Params, secret: ArrayBuffer, size: number) => Promise<ArrayBuffer>} derive
 * @returns {Algorithm}
 */
const derivation = (name, deriveParams, derive) => ({
  name,
  params: { importKey: null, keyLength: null, deriveBits: deriveParams },
  usages: { secret: ['deriveKey', 'deriveBits'] },
  rawFormats: ['raw', 'raw-secret'],
  describe: () => ({}),
  keyLength: () => null,
  deriveBits(params, { key }, length) {
    if (length === null) throw operationError('length cannot be null');
    if (length % 8 !== 0) throw operationError('length must be a multiple of 8');
    return derive(params, key.material, length / 8);
  },
});

const HKDF = derivation(
  'HKDF',
  idl.dictionary('HkdfParams', { hash: hashIdentifier, salt: idl.bufferSource, info: idl.bufferSource }),
  ({ hash, salt, info }, secret, size) => perform(binding('kdf').hkdf, digestOf(hash).handle, secret, salt, info, size),
);

const PBKDF2 = derivation(
  'PBKDF2',
  idl.dictionary('Pbkdf2Params', { hash: hashIdentifier, salt: idl.bufferSource, iterations: idl.unsignedLong }),
  ({ hash, salt, iterations }, secret, size) => {
    if (iterations === 0) throw operationError('iterations cannot be zero');
    return perform(binding('kdf').pbkdf2, secret, salt, iterations, size, digestOf(hash).handle);
  },
);

module.exports = { HKDF, HMAC, KMAC128: kmac(128), KMAC256: kmac(256), PBKDF2 };
