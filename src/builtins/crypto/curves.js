// Keys on curves, as their bare points and scalars.
'use strict';
const { cryptoError, viewOf } = require('./data.js');
const { assemble, curveOf, kindOf, partOf } = require('./key.js');

const native = binding('agreement');
const { bits, isValid } = binding('key');

/** @typedef {import('./key.js').Key} Key */
/** @typedef {import('./data.js').Data} Data */

/** @type {Record<string, number | undefined>} */
const POINT_FORMS = { __proto__: /** @type {any} */ (null), compressed: 2, uncompressed: 4, hybrid: 6 };

/** @param {string} name @returns {string} OpenSSL's name for it. */
function requireCurve(name) {
  const curve = native.curveName(name);
  if (curve === undefined) throw cryptoError('INVALID_CURVE', 'Invalid EC curve name', TypeError);
  return curve;
}

/** @param {string} curve @param {Data} point @param {any} [form] @returns {any} Undefined if it is not on the curve. */
function convertPoint(curve, point, form) {
  const number = POINT_FORMS[form || 'uncompressed'];
  if (number === undefined) throw cryptoError('ECDH_INVALID_FORMAT', `Invalid ECDH format: ${form}`, TypeError);
  const converted = native.point(curve, point, false, number);
  return converted && viewOf(converted);
}

/** @param {string} kind @param {string | undefined} group @param {Data} pub @returns {Key | undefined} */
function keyOfPoint(kind, group, pub) {
  const key = assemble(kind, { group, pub });
  return key && isValid(key.material, false) ? key : undefined;
}

/** @param {string} kind @param {string | undefined} group @param {Data} priv @returns {Key | undefined} */
function keyOfScalar(kind, group, priv) {
  if (kind !== 'ec') return assemble(kind, { priv });
  const pub = native.point(group, priv, true, POINT_FORMS.uncompressed);
  return pub && assemble(kind, { group, pub, priv });
}

/** @param {Key} key @param {string} [form] @returns {any} */
function pointOf(key, form) {
  const point = partOf(key, 'pub');
  const curve = kindOf(key) === 'ec' ? curveOf(key) : undefined;
  return curve === undefined || (form === undefined && point[0] === POINT_FORMS.uncompressed)
    ? point
    : convertPoint(curve, point, form);
}

/** @param {Key} key @returns {any} */
const scalarOf = (key) => partOf(key, 'priv', kindOf(key) === 'ec' ? Math.ceil(bits(key.material) / 8) : 0);

/** @returns {string[]} */
const getCurves = () => native.curves().sort();

module.exports = { convertPoint, getCurves, keyOfPoint, keyOfScalar, pointOf, requireCurve, scalarOf };
