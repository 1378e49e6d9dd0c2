// JSON Web Keys.
'use strict';
const { Buffer } = require('buffer');
const { keyOfPoint, keyOfScalar, pointOf, scalarOf } = require('./curves.js');
const { cryptoError, viewOf } = require('./data.js');
const { assemble, curveOf, kindOf, partOf, publicHalf } = require('./key.js');

/** @typedef {import('./key.js').Key} Key */
/** @typedef {Record<string, any>} Jwk */

// From a JWK's names to OpenSSL's.
const RSA_PUBLIC_PARTS = Object.entries({ n: 'n', e: 'e' });
const RSA_PRIVATE_PARTS = Object.entries({
  n: 'n',
  e: 'e',
  d: 'd',
  p: 'rsa-factor1',
  q: 'rsa-factor2',
  dp: 'rsa-exponent1',
  dq: 'rsa-exponent2',
  qi: 'rsa-coefficient1',
});
const EC_CURVES = [
  { crv: 'P-256', group: 'prime256v1', width: 32 },
  { crv: 'P-384', group: 'secp384r1', width: 48 },
  { crv: 'P-521', group: 'secp521r1', width: 66 },
  { crv: 'secp256k1', group: 'secp256k1', width: 32 },
];
const OKP_CURVES = ['Ed25519', 'Ed448', 'X25519', 'X448'];

/** @param {any} data @returns {string} */
const text = (data) => viewOf(data).toString('base64url');

/** @param {string} kty */
const invalid = (kty) => cryptoError('INVALID_JWK', `Invalid JWK ${kty} key`, TypeError);

/** @param {Jwk} jwk @param {string} name @returns {any} */
function member(jwk, name) {
  if (typeof jwk[name] !== 'string') throw invalid(jwk.kty);
  return Buffer.from(jwk[name], 'base64url');
}

/** @param {Key} key @returns {Jwk} */
function exportJwk(key) {
  if (key.type === 'secret') return { kty: 'oct', k: text(key.material) };
  const kind = kindOf(key);
  if (kind === 'rsa') {
    const parts = key.type === 'private' ? RSA_PRIVATE_PARTS : RSA_PUBLIC_PARTS;
    return { kty: 'RSA', ...Object.fromEntries(parts.map(([name, part]) => [name, text(partOf(key, part))])) };
  }
  const d = () => key.type === 'private' && { d: text(scalarOf(key)) };
  if (kind === 'ec') {
    const group = curveOf(key);
    const curve = EC_CURVES.find((each) => each.group === group);
    if (!curve) throw cryptoError('JWK_UNSUPPORTED_CURVE', `Unsupported JWK EC curve: ${group}.`);
    const [x, y] = ['qx', 'qy'].map((part) => text(partOf(key, part, curve.width)));
    return { kty: 'EC', x, y, crv: curve.crv, ...d() };
  }
  const crv = OKP_CURVES.find((name) => name.toLowerCase() === kind);
  if (!crv) throw cryptoError('JWK_UNSUPPORTED_KEY_TYPE', 'Unsupported JWK Key Type.');
  return { crv, ...d(), x: text(pointOf(key)), kty: 'OKP' };
}

/** @param {Jwk} jwk @param {string} kind @param {string | undefined} group @param {any} point @param {boolean} isPrivate */
function importOnCurve(jwk, kind, group, point, isPrivate) {
  if (!isPrivate) return keyOfPoint(kind, group, point);
  const key = keyOfScalar(kind, group, member(jwk, 'd'));
  return key && point.equals(pointOf(key)) ? key : undefined;
}

/** @type {Record<string, (jwk: Jwk, isPrivate: boolean) => Key | undefined>} */
const IMPORTERS = {
  RSA(jwk, isPrivate) {
    const parts = isPrivate ? RSA_PRIVATE_PARTS : RSA_PUBLIC_PARTS;
    return assemble('rsa', Object.fromEntries(parts.map(([name, part]) => [part, member(jwk, name)])));
  },
  EC(jwk, isPrivate) {
    const curve = EC_CURVES.find(({ crv }) => crv === jwk.crv);
    if (!curve) return undefined;
    const point = Buffer.alloc(1 + 2 * curve.width).fill(4, 0, 1);
    for (const [i, name] of ['x', 'y'].entries()) {
      // Some writers drop leading zeros, and some add one.
      let digits = member(jwk, name);
      while (digits.length > curve.width && digits[0] === 0) digits = digits.subarray(1);
      if (digits.length > curve.width) return undefined;
      point.set(digits, 1 + (i + 1) * curve.width - digits.length);
    }
    return importOnCurve(jwk, 'ec', curve.group, point, isPrivate);
  },
  OKP(jwk, isPrivate) {
    if (!OKP_CURVES.includes(jwk.crv)) return undefined;
    return importOnCurve(jwk, jwk.crv.toLowerCase(), undefined, member(jwk, 'x'), isPrivate);
  },
};

/** Of an asymmetric key. @param {Jwk} jwk @param {boolean} isPrivate @returns {Key} */
function importJwk(jwk, isPrivate) {
  if (!Object.hasOwn(IMPORTERS, jwk.kty)) {
    throw cryptoError('INVALID_JWK', `${jwk.kty} is not a supported JWK key type`, TypeError);
  }
  if (isPrivate && jwk.d === undefined)
    throw cryptoError('INVALID_JWK', 'JWK does not contain private key material', TypeError);
  const key = IMPORTERS[jwk.kty](jwk, isPrivate);
  if (key === undefined) throw invalid(jwk.kty);
  return isPrivate ? key : publicHalf(key);
}

module.exports = { EC_CURVES, exportJwk, importJwk };
