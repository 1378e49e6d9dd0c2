// HMAC, HKDF and PBKDF2.
'use strict';
const { digestOf, hashIdentifier, jwkHashSuffix } = require('./algorithms.js');
const idl = require('./idl.js');
const { dataError, notSupported, operationError, perform } = require('./support.js');

const { whole, equal } = binding('digest');

/** @typedef {import('./algorithms.js').Algorithm} Algorithm */
/** @typedef {import('./algorithms.js').Params} Params */

/** @param {string} type @param {typeof dataError} zeroError @returns {idl.Converter} */
function hmacParams(type, zeroError) {
  /** @type {idl.Converter} */
  function length(value, name) {
    const bits = idl.unsignedLong(value, name);
    if (bits === 0) throw zeroError(`${type}.length cannot be 0`);
    if (bits % 8 !== 0) throw notSupported(`Unsupported ${type}.length`);
    return bits;
  }
  return idl.dictionary(type, { hash: hashIdentifier }, { length });
}

/** @param {Params} params @returns {number} */
const hmacLength = ({ hash, length }) => length ?? digestOf(hash).blockSize * 8;

/** @type {Required<Algorithm>['sign']} */
function authenticate(_, { key, algorithm }, data) {
  const { handle, size } = digestOf(algorithm.hash);
  return perform(whole, handle, key.material, data, size);
}

const hmacImportParams = hmacParams('HmacImportParams', dataError);

/** @type {Algorithm} */
const HMAC = {
  name: 'HMAC',
  params: {
    generateKey: hmacParams('HmacKeyGenParams', operationError),
    importKey: hmacImportParams,
    keyLength: hmacImportParams,
    exportKey: null,
    sign: null,
    verify: null,
  },
  usages: { secret: ['sign', 'verify'] },
  kty: 'oct',
  rawFormats: ['raw', 'raw-secret'],
  describe(params, key) {
    const length = key.material.byteLength * 8;
    if (length === 0) throw dataError('Zero-length key is not supported');
    if (params.length !== undefined && params.length !== length) throw dataError('Invalid key length');
    return { length, hash: params.hash };
  },
  jwkAlgs: ({ hash }) => (jwkHashSuffix(hash) ? [`HS${jwkHashSuffix(hash)}`] : []),
  generateKey: (params) => perform(binding('pooled_random').bytes, hmacLength(params) / 8),
  keyLength: hmacLength,
  sign: authenticate,
  async verify(params, slots, data, signature) {
    const given = idl.copiedBytes(signature, 'signature');
    return equal(await authenticate(params, slots, data), given);
  },
};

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

module.exports = { HKDF, HMAC, PBKDF2 };
