// Making, importing and exporting CryptoKeys, for any algorithm.
'use strict';
const { Buffer } = require('buffer');
const { publicHalf, secretKey } = require('../key.js');
const { algorithmOf, normalize } = require('./algorithms.js');
const { toCryptoKey } = require('./crypto-key.js');
const idl = require('./idl.js');
const { accessError, dataError, notSupported, syntaxError } = require('./support.js');

/** @typedef {Required<import('./algorithms.js').Algorithm>} Algorithm */
/** @typedef {import('./algorithms.js').Params} Params */
/** @typedef {import('./crypto-key.js').Slots} Slots */
/** @typedef {import('../key.js').Key} Key */

/** @type {Record<string, Key['type']>} */
const TYPE_BY_FORMAT = { spki: 'public', pkcs8: 'private' };

/** @param {Algorithm} algorithm @param {string[]} usages @param {string[]} allowed */
function checkUsages({ name }, usages, allowed) {
  if (usages.every((usage) => allowed.includes(usage))) return;
  throw syntaxError(`Unsupported key usage for ${name === 'HMAC' ? '' : 'a '}${name} key`);
}

/** @param {Algorithm} algorithm @param {Params} params @param {Key} key @param {boolean} extractable @param {string[]} usages */
function describeKey(algorithm, params, key, extractable, usages) {
  const allowed = algorithm.usages[key.type] ?? [];
  return toCryptoKey({
    key,
    algorithm: { name: algorithm.name, ...algorithm.describe(params, key) },
    usages: idl.USAGES.filter((usage) => usages.includes(usage) && allowed.includes(usage)),
    extractable,
  });
}

/** @param {Algorithm} algorithm @param {Params} params @param {boolean} extractable @param {string[]} usages */
async function generateKey(algorithm, params, extractable, usages) {
  const { secret, public: forPublic = [], private: forPrivate = [] } = algorithm.usages;
  checkUsages(algorithm, usages, secret ?? [...forPublic, ...forPrivate]);
  /** @type {Key} */
  const key = { type: secret ? 'secret' : 'private', material: await algorithm.generateKey(params) };
  if (!usages.some((usage) => (secret ?? forPrivate).includes(usage)))
    throw syntaxError('Usages cannot be empty when creating a key.');
  const own = describeKey(algorithm, params, key, extractable, usages);
  return secret ? own : { publicKey: describeKey(algorithm, params, publicHalf(key), true, usages), privateKey: own };
}

/**
 * @param {Algorithm} algorithm
 * @param {Params} params
 * @param {Key['type']} type
 * @param {() => Key} read Called once the usages are known to be right.
 * @param {boolean} extractable
 * @param {string[]} usages
 */
function adoptKey(algorithm, params, type, read, extractable, usages) {
  const allowed = algorithm.usages[type];
  if (allowed === undefined) throw notSupported('Unrecognized algorithm name');
  if (extractable && !Object.hasOwn(algorithm.params, 'exportKey'))
    throw syntaxError(`${algorithm.name} keys are not extractable`);
  checkUsages(algorithm, usages, allowed);
  const adopted = describeKey(algorithm, params, read(), extractable, usages);
  if (type !== 'public' && usages.length === 0) throw syntaxError(`Usages cannot be empty when importing a ${type} key.`);
  return adopted;
}

/** @param {() => Key | undefined} read @returns {Key} */
function parsed(read) {
  let key;
  try {
    key = read();
  } catch (cause) {
    throw dataError('Invalid keyData', cause);
  }
  if (key === undefined) throw dataError('Invalid keyData');
  return key;
}

/** @param {Algorithm} algorithm @param {Params} params @param {Params} jwk @param {boolean} extractable @param {string[]} usages */
function readJwk(algorithm, params, jwk, extractable, usages) {
  const { kty, use, key_ops: operations, ext, crv, alg } = jwk;
  if (!kty) throw dataError('Invalid keyData');
  if (kty !== algorithm.kty) throw dataError('Invalid JWK "kty" Parameter');
  if (kty === 'EC' && crv !== params.namedCurve) throw dataError('JWK "crv" does not match the requested algorithm');
  if (kty === 'OKP' && crv !== algorithm.name) throw dataError('JWK "crv" Parameter and algorithm name mismatch');
  if (usages.length > 0 && use !== undefined && use !== (algorithm.sign === undefined ? 'enc' : 'sig'))
    throw dataError('Invalid JWK "use" Parameter');
  if (operations && new Set(operations).size < operations.length) throw dataError('Duplicate key operation');
  if (operations && !usages.every((usage) => operations.includes(usage))) throw dataError('Key operations and usage mismatch');
  if (ext === false && extractable) throw dataError('JWK "ext" Parameter and extractable mismatch');
  const key = parsed(() =>
    kty === 'oct' ? secretKey(Buffer.from(jwk.k, 'base64url')) : require('../jwk.js').importJwk(jwk, jwk.d !== undefined),
  );
  const algs = alg === undefined ? [] : algorithm.jwkAlgs(algorithm.describe(params, key));
  if (algs.length > 0 && !algs.includes(alg)) throw dataError('JWK "alg" does not match the requested algorithm');
  return key;
}

/** @param {Algorithm} algorithm @param {Params} params @param {string} format @param {any} data @returns {Key | undefined} */
function readBytes(algorithm, { namedCurve }, format, data) {
  if (algorithm.usages.secret) return secretKey(data);
  if (format === 'spki' || format === 'pkcs8') {
    const key = require('../key-formats.js').readKey({ key: data, format: 'der', type: format }, format === 'pkcs8');
    // An EC key carries its point beside its scalar, and the two may disagree.
    return algorithm.kty !== 'EC' || binding('key').isValid(key.material, format === 'pkcs8') ? key : undefined;
  }
  return require('../curves.js').keyOfPoint(namedCurve ? 'ec' : algorithm.name.toLowerCase(), namedCurve, data);
}

/** @param {Algorithm} algorithm @param {string} format @returns {Key['type'] | undefined} For any format but JWK. */
function typeInFormat({ usages, rawFormats }, format) {
  if (rawFormats.includes(format)) return usages.secret ? 'secret' : 'public';
  return usages.secret ? undefined : TYPE_BY_FORMAT[format];
}

/**
 * @param {Algorithm} algorithm
 * @param {Params} params
 * @param {string} format
 * @param {any} data
 * @param {boolean} extractable
 * @param {string[]} usages
 */
function importKey(algorithm, params, format, data, extractable, usages) {
  if (format === 'jwk' && algorithm.kty) {
    const type = algorithm.usages.secret ? 'secret' : data.d === undefined ? 'public' : 'private';
    return adoptKey(algorithm, params, type, () => readJwk(algorithm, params, data, extractable, usages), extractable, usages);
  }
  const type = typeInFormat(algorithm, format);
  if (type === undefined) throw notSupported(`Unable to import ${algorithm.name} using ${format} format`);
  return adoptKey(algorithm, params, type, () => parsed(() => readBytes(algorithm, params, format, data)), extractable, usages);
}

/** KeyObject's toCryptoKey. @param {Key} key @param {unknown} identifier @param {unknown} extractable @param {unknown} keyUsages */
function convertKey(key, identifier, extractable, keyUsages) {
  const [algorithm, params] = normalize(identifier, 'importKey');
  return adoptKey(algorithm, params, key.type, () => key, Boolean(extractable), idl.keyUsages(keyUsages, 'keyUsages'));
}

/** @param {string} format @param {Slots} slots @returns {any} */
function exportKey(format, slots) {
  const { key, usages, extractable } = slots;
  const algorithm = algorithmOf(slots);
  if (!Object.hasOwn(algorithm.params, 'exportKey')) throw notSupported(`${algorithm.name} key export is not supported`);
  if (!extractable) throw accessError('key is not extractable');
  if (format === 'jwk') {
    const [alg] = algorithm.jwkAlgs(slots.algorithm);
    return { key_ops: [...usages], ext: true, ...(alg && { alg }), ...require('../jwk.js').exportJwk(key) };
  }
  const type = typeInFormat(algorithm, format);
  if (type !== key.type) {
    throw (type ? accessError : notSupported)(`Unable to export ${algorithm.name} ${key.type} key using ${format} format`);
  }
  if (type === 'secret') return key.material.slice(0);
  const { keyOfPoint, pointOf } = require('../curves.js');
  if (format.startsWith('raw')) return pointOf(key).buffer;
  // Whatever form its point came in, it leaves uncompressed.
  const { material } =
    (format === 'spki' && algorithm.kty === 'EC' && keyOfPoint('ec', slots.algorithm.namedCurve, pointOf(key))) || key;
  return binding('key_codec').encode(material, format, false, type === 'private');
}

/** @param {Slots} slots @param {string[]} usages */
function getPublicKey(slots, usages) {
  const { type } = slots.key;
  if (type !== 'private') throw (type === 'secret' ? notSupported : accessError)('key must be a private key');
  return adoptKey(algorithmOf(slots), slots.algorithm, 'public', () => publicHalf(slots.key), true, usages);
}

module.exports = { convertKey, exportKey, generateKey, getPublicKey, importKey };
