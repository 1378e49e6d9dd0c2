// What a certificate says, in the forms that X509Certificate and TLS sockets give.
'use strict';
const { encode } = require('./data.js');
const { curveOf, kindOf, partOf } = require('./key.js');

const native = binding('x509');

/**
 * @typedef {object} CertificateFields
 * @property {number} version
 * @property {boolean} ca
 * @property {[text: string, ...entries: [string, string][]]} subject
 * @property {[text: string, ...entries: [string, string][]]} issuer
 * @property {[kind: string, value: string][]} [alternativeNames]
 * @property {[method: string, kind: string, value: string][]} [authorityAccess]
 * @property {string[]} [keyUsage]
 * @property {[text: string, seconds: number]} validFrom
 * @property {[text: string, seconds: number]} validTo
 * @property {string} serialNumber
 * @property {string} [signatureAlgorithm]
 * @property {string} signatureAlgorithmOid
 */

/** @type {(certificate: object) => CertificateFields} */
const fieldsOf = binding('x509_fields').fields;

/** @type {Record<string, string>} */
const NIST_CURVES = { prime192v1: 'P-192', secp224r1: 'P-224', prime256v1: 'P-256', secp384r1: 'P-384', secp521r1: 'P-521' };

/** A value that could be taken for the start of another name becomes a JSON string. @param {string} kind @param {string} value */
function quoteName(kind, value) {
  const unusual = kind === 'DirName' || kind === 'othername' ? /[^ -~\u0080-\uffff]|,/g : /[^ -~]|,/g;
  if (!/["\\']/.test(value) && value.search(unusual) < 0) return value;
  const escape = (/** @type {string} */ unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return `"${value.replace(/["\\]/g, '\\$&').replace(unusual, escape)}"`;
}

/** @param {CertificateFields} fields */
const alternativeNamesText = (fields) =>
  fields.alternativeNames?.map(([kind, value]) => `${kind}:${quoteName(kind, value)}`).join(', ');

/** @param {CertificateFields} fields */
function authorityAccessText(fields) {
  return fields.authorityAccess?.map(([method, kind, value]) => `${method} - ${kind}:${quoteName(kind, value)}`).join('\n');
}

/** @param {object} certificate */
const derOf = (certificate) => encode(native.encode(certificate, false));

/** @param {Uint8Array} der @param {string} algorithm @returns {string} */
const fingerprint = (der, algorithm) =>
  require('./hash.js')
    .hash(algorithm, der)
    .toUpperCase()
    .replace(/..(?!$)/g, '$&:');

/** @param {CertificateFields['subject']} name An attribute that repeats becomes an array. */
function attributesOf([, ...entries]) {
  const attributes = Object.create(null);
  for (const [key, value] of entries) attributes[key] = key in attributes ? [attributes[key], value].flat() : value;
  return attributes;
}

/** @param {CertificateFields} fields */
function accessByMethod({ authorityAccess }) {
  if (authorityAccess === undefined) return undefined;
  const locations = Object.create(null);
  for (const [method, kind, value] of authorityAccess) (locations[`${method} - ${kind}`] ??= []).push(value);
  return locations;
}

/** @param {object} certificate @returns {Record<string, unknown>} */
function keyFacts(certificate) {
  /** @type {import('./key.js').Key} */
  let key;
  try {
    key = { type: 'public', material: native.publicKey(certificate) };
  } catch {
    // The rest of the certificate can still be read.
    return {};
  }
  const bits = binding('key').bits(key.material);
  if (kindOf(key) === 'ec') {
    const asn1Curve = curveOf(key);
    return { pubkey: partOf(key, 'pub'), bits, asn1Curve, nistCurve: asn1Curve && NIST_CURVES[asn1Curve] };
  }
  if (!kindOf(key)?.startsWith('rsa')) return {};
  const hex = (/** @type {string} */ part) => partOf(key, part).toString('hex').toUpperCase().replace(/^0+/, '');
  const pubkey = encode(binding('key_codec').encode(key.material, 'spki', false, false));
  return { modulus: hex('n'), exponent: `0x${hex('e')}`, pubkey, bits };
}

/** @param {object} certificate The part of the legacy object that says whom it is for. */
function namesOf(certificate) {
  const fields = fieldsOf(certificate);
  return { subject: attributesOf(fields.subject), subjectaltname: alternativeNamesText(fields) };
}

/** @param {object} certificate @returns {Record<string, any>} What getPeerCertificate() gives. */
function legacyObjectOf(certificate) {
  const fields = fieldsOf(certificate);
  const raw = derOf(certificate);
  const { modulus, exponent, pubkey, bits, asn1Curve, nistCurve } = keyFacts(certificate);
  return {
    subject: attributesOf(fields.subject),
    issuer: attributesOf(fields.issuer),
    subjectaltname: alternativeNamesText(fields),
    infoAccess: accessByMethod(fields),
    ca: fields.ca,
    modulus,
    exponent,
    pubkey,
    bits,
    valid_from: fields.validFrom[0],
    valid_to: fields.validTo[0],
    fingerprint: fingerprint(raw, 'sha1'),
    fingerprint256: fingerprint(raw, 'sha256'),
    fingerprint512: fingerprint(raw, 'sha512'),
    ext_key_usage: fields.keyUsage,
    serialNumber: fields.serialNumber,
    raw,
    asn1Curve,
    nistCurve,
  };
}

module.exports = { alternativeNamesText, authorityAccessText, derOf, fieldsOf, fingerprint, legacyObjectOf, namesOf };
