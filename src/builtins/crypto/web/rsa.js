// RSASSA-PKCS1-v1_5, RSA-PSS and RSA-OAEP.
'use strict';
const { kindOf, partOf, toBigInt } = require('../key.js');
const { digestOf, hashIdentifier, jwkHashSuffix } = require('./algorithms.js');
const idl = require('./idl.js');
const { generatePair, signing } = require('./signing.js');
const { dataError, operationError, perform } = require('./support.js');

const native = binding('signature');
const { RSA_PKCS1_PSS_PADDING, RSA_PKCS1_OAEP_PADDING } = binding('crypto_constants').constants;

/** @typedef {import('./algorithms.js').Algorithm} Algorithm */

const generateParams = idl.dictionary('RsaHashedKeyGenParams', {
  modulusLength: idl.unsignedLong,
  publicExponent: idl.bigInteger,
  hash: hashIdentifier,
});
const importParams = idl.dictionary('RsaHashedImportParams', { hash: hashIdentifier });
const pssParams = idl.dictionary('RsaPssParams', { saltLength: idl.unsignedLong });
const oaepParams = idl.dictionary('RsaOaepParams', {}, { label: idl.copiedBytes });

/** @param {string} name @param {Algorithm['params']} params @param {(hashSuffix: string) => string} jwkAlg @returns {Algorithm} */
const rsa = (name, params, jwkAlg) => ({
  name,
  params: { generateKey: generateParams, importKey: importParams, exportKey: null, ...params },
  kty: 'RSA',
  rawFormats: [],
  describe({ hash }, key) {
    if (kindOf(key) !== 'rsa') throw dataError('Invalid key type');
    return { modulusLength: binding('key').bits(key.material), publicExponent: new Uint8Array(partOf(key, 'e')), hash };
  },
  jwkAlgs({ hash }) {
    const suffix = jwkHashSuffix(hash);
    return suffix ? [jwkAlg(suffix)] : [];
  },
  generateKey({ modulusLength, publicExponent }) {
    const exponent = toBigInt(publicExponent);
    if (exponent >= 2n ** 32n) throw operationError('The publicExponent must be equivalent to an unsigned 32-bit value');
    return generatePair('rsa', { modulusLength, publicExponent: Number(exponent) });
  },
});

/** @type {Record<string, Algorithm>} */
module.exports = {
  'RSASSA-PKCS1-v1_5': {
    ...rsa('RSASSA-PKCS1-v1_5', { sign: null, verify: null }, (suffix) => `RS${suffix}`),
    ...signing((_, { hash }) => ({ hash })),
  },
  'RSA-PSS': {
    ...rsa('RSA-PSS', { sign: pssParams, verify: pssParams }, (suffix) => `PS${suffix}`),
    ...signing(({ saltLength }, { hash, modulusLength }) => {
      const room = Math.ceil((modulusLength - 1) / 8) - digestOf(hash).size - 2;
      if (saltLength <= room) return { hash, padding: RSA_PKCS1_PSS_PADDING, saltLength };
      const cause = require('../../../runtime/errors.js').outOfRange('algorithm.saltLength', `>= 0 && <= ${room}`, saltLength);
      throw operationError('The operation failed for an operation-specific reason', cause);
    }),
  },
  'RSA-OAEP': {
    ...rsa('RSA-OAEP', { encrypt: oaepParams, decrypt: oaepParams }, (suffix) =>
      suffix === '1' ? 'RSA-OAEP' : `RSA-OAEP-${suffix}`,
    ),
    usages: { public: ['encrypt', 'wrapKey'], private: ['decrypt', 'unwrapKey'] },
    cipher({ label }, { key, algorithm }, data, encrypts) {
      const direction = encrypts ? native.constants.PUBLIC_ENCRYPT : native.constants.PRIVATE_DECRYPT;
      return perform(native.rsa, direction, key.material, data, RSA_PKCS1_OAEP_PADDING, digestOf(algorithm.hash).handle, label);
    },
  },
};
