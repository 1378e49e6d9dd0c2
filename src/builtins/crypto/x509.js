// X509Certificate, parsePKCS12 and the SPKAC functions.
'use strict';
const { Buffer } = require('buffer');
const { validateBoolean, validateObject, validateString } = require('../../runtime/validate.js');
const { callable } = require('./classes.js');
const { errors, toBuffer, toChunk } = require('./data.js');
const { keyOfObject, toKeyObject } = require('./key-object.js');
const { alternativeNamesText, authorityAccessText, derOf, fieldsOf, fingerprint, legacyObjectOf } = require('./x509-fields.js');

const native = binding('x509');
const flags = native.constants;

const SUBJECT_FLAGS = new Map([
  ['default', 0],
  ['always', flags.X509_CHECK_FLAG_ALWAYS_CHECK_SUBJECT],
  ['never', flags.X509_CHECK_FLAG_NEVER_CHECK_SUBJECT],
]);
/** @type {[name: string, usual: boolean, flagIfNot: number][]} */
const MATCHING_OPTIONS = [
  ['wildcards', true, flags.X509_CHECK_FLAG_NO_WILDCARDS],
  ['partialWildcards', true, flags.X509_CHECK_FLAG_NO_PARTIAL_WILDCARDS],
  ['multiLabelWildcards', false, flags.X509_CHECK_FLAG_MULTI_LABEL_WILDCARDS],
  ['singleLabelSubdomains', false, flags.X509_CHECK_FLAG_SINGLE_LABEL_SUBDOMAINS],
];
const INSPECTED =
  'subject subjectAltName issuer infoAccess validFrom validTo validFromDate validToDate fingerprint fingerprint256 ' +
  'fingerprint512 keyUsage serialNumber signatureAlgorithm signatureAlgorithmOid';

/** @param {any} options */
function matchingFlags(options = {}) {
  validateObject(options, 'options');
  const { subject = 'default' } = options;
  validateString(subject, 'options.subject');
  let all = SUBJECT_FLAGS.get(subject);
  if (all === undefined) throw errors().invalidArgValue('options.subject', subject);
  for (const [name, usual, flag] of MATCHING_OPTIONS) {
    const { [name]: value = usual } = options;
    validateBoolean(value, `options.${name}`);
    if (value !== usual) all |= flag;
  }
  return all;
}

/** @param {unknown} pkey @param {string} type */
function materialOf(pkey, type) {
  const key = keyOfObject(pkey);
  if (key === undefined) throw errors().invalidArgType('pkey', 'KeyObject', pkey);
  if (key.type !== type) throw errors().invalidArgValue('pkey', pkey);
  return key.material;
}

/** Stands in for the data when the certificate has been read already. */
class Parsed {
  /** @param {object[]} chain The certificate, and then its issuers. */
  constructor(chain) {
    this.chain = chain;
  }
}

/** @param {object[]} chain @returns {X509Certificate | undefined} */
const toCertificate = (chain) => (chain.length > 0 ? new X509Certificate(new Parsed(chain)) : undefined);

class X509Certificate {
  #handle;
  #issuer;
  /** @type {import('./x509-fields.js').CertificateFields | undefined} */
  #cachedFields;
  /** @type {object | undefined} */
  #publicKey;

  /** @param {unknown} buffer */
  constructor(buffer) {
    const [handle, ...issuers] = buffer instanceof Parsed ? buffer.chain : [native.parse(toChunk(buffer, undefined, 'buffer'))];
    this.#handle = handle;
    this.#issuer = toCertificate(issuers);
  }

  get #fields() {
    return (this.#cachedFields ??= fieldsOf(this.#handle));
  }

  get subject() {
    return this.#fields.subject[0] || undefined;
  }
  get subjectAltName() {
    return alternativeNamesText(this.#fields);
  }
  get issuer() {
    return this.#fields.issuer[0] || undefined;
  }
  get issuerCertificate() {
    return this.#issuer;
  }
  get infoAccess() {
    return authorityAccessText(this.#fields);
  }
  get validFrom() {
    return this.#fields.validFrom[0];
  }
  get validTo() {
    return this.#fields.validTo[0];
  }
  get validFromDate() {
    return new Date(this.#fields.validFrom[1] * 1000);
  }
  get validToDate() {
    return new Date(this.#fields.validTo[1] * 1000);
  }
  get fingerprint() {
    return fingerprint(this.raw, 'sha1');
  }
  get fingerprint256() {
    return fingerprint(this.raw, 'sha256');
  }
  get fingerprint512() {
    return fingerprint(this.raw, 'sha512');
  }
  get keyUsage() {
    return this.#fields.keyUsage;
  }
  get serialNumber() {
    return this.#fields.serialNumber;
  }
  get signatureAlgorithm() {
    return this.#fields.signatureAlgorithm;
  }
  get signatureAlgorithmOid() {
    return this.#fields.signatureAlgorithmOid;
  }
  get version() {
    return this.#fields.version;
  }
  get ca() {
    return this.#fields.ca;
  }
  get raw() {
    return derOf(this.#handle);
  }
  get publicKey() {
    return (this.#publicKey ??= toKeyObject({ type: 'public', material: native.publicKey(this.#handle) }));
  }

  /** @returns {string} */
  toString() {
    return native.encode(this.#handle, true);
  }

  toJSON() {
    return this.toString();
  }

  toLegacyObject() {
    return legacyObjectOf(this.#handle);
  }

  /** @param {string} name @param {object} [options] */
  checkHost(name, options) {
    return native.checkHost(this.#handle, name, matchingFlags(options));
  }

  /** @param {string} email @param {object} [options] */
  checkEmail(email, options) {
    return native.checkEmail(this.#handle, email, matchingFlags(options));
  }

  /** @param {string} ip @param {object} [options] */
  checkIP(ip, options) {
    matchingFlags(options);
    return native.checkIp(this.#handle, ip);
  }

  /** @param {any} otherCert */
  checkIssued(otherCert) {
    if (!(#handle in Object(otherCert))) throw errors().invalidArgType('otherCert', 'X509Certificate', otherCert);
    return native.isIssuedBy(this.#handle, otherCert.#handle);
  }

  /** @param {unknown} pkey */
  checkPrivateKey(pkey) {
    return native.hasKey(this.#handle, materialOf(pkey, 'private'));
  }

  /** @param {unknown} pkey */
  verify(pkey) {
    return native.isSignedBy(this.#handle, materialOf(pkey, 'public'));
  }

  /** @param {number} depth @param {any} options @param {Function} inspect */
  [Symbol.for('nodejs.util.inspect.custom')](depth, options, inspect) {
    if (depth < 0) return this;
    const shown = Object.fromEntries(INSPECTED.split(' ').map((name) => [name, Reflect.get(this, name)]));
    return `X509Certificate ${inspect(shown, { ...options, depth: options.depth == null ? null : options.depth - 1 })}`;
  }
}

/** @param {unknown} bundle @param {any} [options] */
function parsePKCS12(bundle, options = {}) {
  validateObject(options, 'options');
  const passphrase =
    options.passphrase === undefined ? undefined : toBuffer(options.passphrase, 'options.passphrase').toString();
  const [material, own, ...others] = native.parsePkcs12(toBuffer(bundle, 'bundle'), passphrase);
  return {
    privateKey: material ? toKeyObject({ type: 'private', material }) : null,
    certificate: own ? toCertificate([own]) : null,
    additionalCertificates: others.map((/** @type {object} */ other) => toCertificate([other])),
  };
}

/** @param {unknown} spkac @param {unknown} encoding @returns {[isSigned: boolean, key: object, challenge: string] | undefined} */
function readSpkac(spkac, encoding) {
  const text = toBuffer(spkac, 'spkac', encoding);
  if (text.length >= 2 ** 31) throw errors().codedError(RangeError, 'ERR_OUT_OF_RANGE', 'spkac is too large');
  return native.parseSpkac(text);
}

/** @type {Record<string, (spkac: unknown, encoding?: string) => unknown>} */
const SPKAC_FUNCTIONS = {
  verifySpkac: (spkac, encoding) => readSpkac(spkac, encoding)?.[0] ?? false,
  exportPublicKey(spkac, encoding) {
    const request = readSpkac(spkac, encoding);
    return request ? Buffer.from(binding('key_codec').encode(request[1], 'spki', true, false)) : '';
  },
  exportChallenge(spkac, encoding) {
    const request = readSpkac(spkac, encoding);
    return request ? Buffer.from(request[2]) : '';
  },
};

const Certificate = Object.assign(callable(class Certificate {}), SPKAC_FUNCTIONS);
Object.assign(Certificate.prototype, SPKAC_FUNCTIONS);

module.exports = { Certificate, X509Certificate, parsePKCS12, toCertificate };
