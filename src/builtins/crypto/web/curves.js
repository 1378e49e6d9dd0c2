// ECDSA, ECDH, EdDSA, X25519 and X448.
'use strict';
const { EC_CURVES } = require('../jwk.js');
const { curveOf, kindOf } = require('../key.js');
const { hashIdentifier } = require('./algorithms.js');
const idl = require('./idl.js');
const { generatePair, signing } = require('./signing.js');
const { accessError, dataError, notSupported, operationError, perform } = require('./support.js');

/** @typedef {import('./algorithms.js').Algorithm} Algorithm */

const ECDSA_JWK_ALGS = new Map([
  ['P-256', 'ES256'],
  ['P-384', 'ES384'],
  ['P-521', 'ES512'],
]);

/** @type {idl.Converter} */
function namedCurve(value, name) {
  const curve = idl.string(value, name);
  if (!ECDSA_JWK_ALGS.has(curve)) throw notSupported('Unrecognized namedCurve');
  return curve;
}

const curveParams = idl.dictionary('EcKeyGenParams', { namedCurve });
const ecdsaParams = idl.dictionary('EcdsaParams', { hash: hashIdentifier });
const ed448Params = idl.dictionary('Ed448Params', {}, { context: idl.bufferSource });
const deriveParams = idl.dictionary('EcdhKeyDeriveParams', { public: idl.cryptoKey });
const RAW_FORMATS = ['raw', 'raw-public'];

/** @param {string} name @param {Algorithm['params']} params @returns {Algorithm} */
const onNamedCurve = (name, params) => ({
  name,
  params: { generateKey: curveParams, importKey: curveParams, exportKey: null, ...params },
  kty: 'EC',
  rawFormats: RAW_FORMATS,
  describe({ namedCurve }, key) {
    if (kindOf(key) !== 'ec') throw dataError('Invalid key type');
    if (EC_CURVES.find(({ crv }) => crv === namedCurve)?.group !== curveOf(key)) throw dataError('Named curve mismatch');
    return { namedCurve };
  },
  jwkAlgs: ({ namedCurve }) => (name === 'ECDSA' ? [undefined, ECDSA_JWK_ALGS.get(namedCurve)] : []),
  generateKey: ({ namedCurve }) => generatePair('ec', { namedCurve }),
});

/** @param {string} name @param {Algorithm['params']} params @returns {Algorithm} */
const onOwnCurve = (name, params) => ({
  name,
  params: { generateKey: null, importKey: null, exportKey: null, ...params },
  kty: 'OKP',
  rawFormats: RAW_FORMATS,
  describe(_, key) {
    if (kindOf(key) !== name.toLowerCase()) throw dataError('Invalid key type');
    return {};
  },
  jwkAlgs: () => (name.startsWith('Ed') ? [name, 'EdDSA'] : []),
  generateKey: () => generatePair(name.toLowerCase()),
});

/** @param {ArrayBuffer} secret @param {number} length In bits. */
function firstBits(secret, length) {
  if (length > secret.byteLength * 8) throw operationError('derived bit length is too small');
  const kept = new Uint8Array(secret.slice(0, Math.ceil(length / 8)));
  if (length % 8 !== 0) kept[kept.length - 1] &= 0xff00 >> (length % 8);
  return kept.buffer;
}

/** @type {Pick<Algorithm, 'usages' | 'deriveBits'>} */
const agreeing = {
  usages: { public: [], private: ['deriveKey', 'deriveBits'] },
  async deriveBits({ public: peer }, own, length) {
    if (peer.key.type !== 'public') throw accessError('algorithm.public must be a public key');
    if (peer.algorithm.name !== own.algorithm.name) throw accessError('key algorithm mismatch');
    if (peer.algorithm.namedCurve !== own.algorithm.namedCurve) throw accessError('Named curve mismatch');
    const secret = await perform(binding('agreement').agree, own.key.material, peer.key.material);
    return length === null ? secret : firstBits(secret, length);
  },
};

const pure = signing(({ context }) => {
  if (context?.byteLength) throw notSupported('Non zero-length context is not supported.');
  return {};
});

/** @type {Record<string, Algorithm>} */
module.exports = {
  ECDSA: { ...onNamedCurve('ECDSA', { sign: ecdsaParams, verify: ecdsaParams }), ...signing(({ hash }) => ({ hash })) },
  ECDH: { ...onNamedCurve('ECDH', { deriveBits: deriveParams }), ...agreeing },
  Ed25519: { ...onOwnCurve('Ed25519', { sign: null, verify: null }), ...pure },
  Ed448: { ...onOwnCurve('Ed448', { sign: ed448Params, verify: ed448Params }), ...pure },
  X25519: { ...onOwnCurve('X25519', { deriveBits: deriveParams }), ...agreeing },
  X448: { ...onOwnCurve('X448', { deriveBits: deriveParams }), ...agreeing },
};
