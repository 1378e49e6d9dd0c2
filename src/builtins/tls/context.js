// SecureContext, and the options that make one.
'use strict';
const { Buffer } = require('buffer');
const { validateString, validateView } = require('../../runtime/validate.js');
const { constants } = require('../crypto/constants.js');
const { encodeCopy, errors, toBuffer } = require('../crypto/data.js');
const settings = require('./settings.js');
const { createDefaultStore, defaultStore } = require('./trust.js');

const native = binding('tls_context');
const stores = binding('tls_store');
const x509 = binding('x509');

const TICKET_KEYS_SIZE = 48;
const TICKET_NAME_SIZE = 16;

/** @type {Map<unknown, number>} */
const VERSIONS = new Map([
  ['TLSv1', constants.TLS1_VERSION],
  ['TLSv1.1', constants.TLS1_1_VERSION],
  ['TLSv1.2', constants.TLS1_2_VERSION],
  ['TLSv1.3', constants.TLS1_3_VERSION],
]);

/** @param {string} code @param {string} message */
const typeError = (code, message) => errors().codedError(TypeError, code, message);

/** @param {string} which @param {unknown} name */
function toVersion(which, name) {
  const version = VERSIONS.get(name);
  if (version !== undefined) return version;
  throw typeError('ERR_TLS_INVALID_PROTOCOL_VERSION', `${JSON.stringify(name)} is not a valid ${which} TLS protocol version`);
}

/** @param {any} options @returns {number[]} The least and the greatest; 0 for no limit. */
function versionRange({ secureProtocol, minVersion, maxVersion }) {
  if (secureProtocol && (minVersion ?? maxVersion) != null) {
    const message = `TLS protocol version ${JSON.stringify(minVersion ?? maxVersion)} conflicts with secureProtocol ${JSON.stringify(secureProtocol)}`;
    throw typeError('ERR_TLS_PROTOCOL_VERSION_CONFLICT', message);
  }
  const least = toVersion('minimum', minVersion ?? settings.DEFAULT_MIN_VERSION);
  const greatest = toVersion('maximum', maxVersion ?? settings.DEFAULT_MAX_VERSION);
  if (!secureProtocol) return [least, greatest];
  const [, family] = /^(SSLv23|SSLv[23]|TLS|TLSv1|TLSv1_[12])(?:_server|_client)?_method$/.exec(secureProtocol) ?? [];
  if (family === 'TLS') return [0, constants.TLS1_3_VERSION];
  if (family === 'SSLv23') return [least, constants.TLS1_2_VERSION];
  const only = VERSIONS.get(family?.replace('_', '.'));
  if (only !== undefined) return [only, only];
  throw typeError(
    'ERR_TLS_INVALID_PROTOCOL_METHOD',
    family ? `${family} methods disabled` : `Unknown method: ${secureProtocol}`,
  );
}

/** @param {unknown} value @param {string} name @returns {any} */
function toPem(value, name) {
  if (typeof value === 'string' || ArrayBuffer.isView(value)) return value;
  throw errors().invalidArgType(name, 'string|Buffer|TypedArray|DataView', value);
}

/** What a SecureContext keeps as `context`. Programs call `addCACert`, `setCert` and `setKey` on it. */
class Context {
  /** @type {object | undefined} One that no other context shares. */
  #store;
  /** @type {any} */
  #ticketKeys;

  /** @param {number[]} versions */
  constructor([least, greatest]) {
    this.handle = native.create(least, greatest);
  }

  get hasOwnStore() {
    return this.#store !== undefined;
  }

  /** @param {() => object} [create] Makes it, if there is none yet. */
  ownStore(create = createDefaultStore) {
    if (this.#store === undefined) native.setStore(this.handle, (this.#store = create()));
    return this.#store;
  }

  /** @param {object} certificate */
  #trust(certificate) {
    stores.trust(this.ownStore(), certificate);
    native.nameAuthority(this.handle, certificate);
  }

  /** @param {object[]} chain */
  #present([certificate, ...issuers]) {
    native.useCertificate(this.handle, certificate);
    if (issuers.length === 0) native.completeChain(this.handle);
    for (const issuer of issuers) native.completeChain(this.handle, issuer);
  }

  /** @param {unknown} pem */
  addCACert(pem) {
    for (const certificate of x509.parseAll(toPem(pem, 'options.ca'))) this.#trust(certificate);
  }

  /** @param {unknown} pem */
  setCert(pem) {
    const chain = x509.parseAll(toPem(pem, 'options.cert'), true);
    // Parsing one says why there is none.
    this.#present(chain.length > 0 ? chain : [x509.parse(pem)]);
  }

  /** @param {unknown} pem @param {unknown} [passphrase] */
  setKey(pem, passphrase) {
    toPem(pem, 'options.key');
    if (passphrase != null) validateString(passphrase, 'options.passphrase');
    native.useKey(this.handle, binding('key_codec').decode(pem, undefined, true, passphrase ?? ''));
  }

  /** @param {unknown} pfx @param {unknown} [passphrase] */
  loadPKCS12(pfx, passphrase) {
    const secret = passphrase ? toBuffer(passphrase, 'options.passphrase').toString() : undefined;
    const [key, certificate, ...others] = x509.parsePkcs12(toBuffer(pfx, 'options.pfx'), secret);
    if (!key || !certificate) throw new Error(`Unable to load ${key ? 'certificate' : 'private key'} from PFX data`);
    for (const other of others) this.#trust(other);
    this.#present([certificate, ...others]);
    native.useKey(this.handle, key);
  }

  /** @param {string} ciphers Both generations' names in one list. */
  setCiphers(ciphers) {
    const names = ciphers.split(':').filter(Boolean);
    if (names.length === 0) throw errors().invalidArgValue('options.ciphers', ciphers);
    const isModern = (/** @type {string} */ name) => /^!?TLS_/.test(name);
    native.setCiphers(
      this.handle,
      names.filter((name) => !isModern(name)).join(':'),
      names.filter(isModern).join(':') || undefined,
    );
  }

  getTicketKeys() {
    return encodeCopy(this.#ticketKeys);
  }

  /** OpenSSL takes a name and two 32-byte keys; those are derived from the 48 bytes that programs share. @param {any} keys */
  setTicketKeys(keys) {
    this.#ticketKeys = encodeCopy(keys);
    const derived = require('../crypto/hash.js').hash('sha512', this.#ticketKeys, 'buffer');
    const all = Buffer.alloc(TICKET_NAME_SIZE + derived.length, this.#ticketKeys);
    all.set(derived, TICKET_NAME_SIZE);
    native.setTicketKeys(this.handle, all);
  }
}

/** @this {any} @param {string} [secureProtocol] @param {number} [secureOptions] @param {string} [minVersion] @param {string} [maxVersion] @returns {any} */
function SecureContext(secureProtocol, secureOptions, minVersion, maxVersion) {
  const self = this instanceof SecureContext ? this : Object.create(SecureContext.prototype);
  self.context = new Context(versionRange({ secureProtocol, minVersion, maxVersion }));
  if (secureOptions) native.setOptions(self.context.handle, secureOptions < 0 ? secureOptions >>> 0 : secureOptions);
  return self;
}

/** @param {unknown} value @returns {any[]} */
const listOf = (value) => (Array.isArray(value) ? value : value ? [value] : []);

/** @param {Context} context @param {any} options */
function setTrust(context, { ca, crl, allowPartialTrustChain }) {
  if (ca) context.ownStore(stores.createStore);
  else native.setStore(context.handle, defaultStore());
  for (const pem of listOf(ca)) context.addCACert(pem);
  for (const pem of listOf(crl)) stores.addRevocations(context.ownStore(), toPem(pem, 'options.crl'));
  if (allowPartialTrustChain) stores.trustPartialChains(context.ownStore());
}

/** @param {Context} context @param {any} options */
function setIdentities(context, { cert, key, pfx, passphrase }) {
  for (const pem of listOf(cert)) context.setCert(pem);
  for (const each of listOf(key)) {
    const isPair = Array.isArray(key) && each?.pem !== undefined;
    context.setKey(isPair ? each.pem : each, (isPair ? each.passphrase : undefined) ?? passphrase);
  }
  for (const each of listOf(pfx)) context.loadPKCS12(each.buf ?? each, each.passphrase || passphrase);
}

/** @param {Context} context @param {any} options */
function setAlgorithms(context, { ciphers, sigalgs, ecdhCurve = settings.DEFAULT_ECDH_CURVE, dhparam }) {
  if (ciphers != null) validateString(ciphers, 'options.ciphers');
  context.setCiphers(ciphers || settings.DEFAULT_CIPHERS);
  if (sigalgs === '') throw errors().invalidArgValue('options.sigalgs', sigalgs);
  if (sigalgs != null) native.setSignatures(context.handle, sigalgs);
  if (ecdhCurve !== 'auto') native.setCurves(context.handle, ecdhCurve);
  if (dhparam) native.setDhParameters(context.handle, dhparam === 'auto' ? undefined : toPem(dhparam, 'options.dhparam'));
}

/** @param {Context} context @param {any} options */
function setSessions(context, { sessionIdContext, sessionTimeout, ticketKeys }) {
  if (sessionIdContext != null) native.setSessionContext(context.handle, sessionIdContext);
  if (sessionTimeout != null) native.setSessionTimeout(context.handle, sessionTimeout);
  if (ticketKeys == null) return;
  validateView(ticketKeys, 'options.ticketKeys');
  if (ticketKeys.byteLength !== TICKET_KEYS_SIZE) {
    throw errors().invalidArgValue('options.ticketKeys', ticketKeys.byteLength, `must be exactly ${TICKET_KEYS_SIZE} bytes`);
  }
  context.setTicketKeys(ticketKeys);
}

/** @param {any} [options] */
function createSecureContext(options) {
  options ||= {};
  const { secureProtocol, secureOptions, minVersion, maxVersion, honorCipherOrder } = options;
  for (const name of ['clientCertEngine', 'privateKeyEngine', 'privateKeyIdentifier']) {
    if (options[name] == null) continue;
    validateString(options[name], `options.${name}`);
    throw errors().codedError(Error, 'ERR_CRYPTO_CUSTOM_ENGINE_NOT_SUPPORTED', 'Custom engines not supported by this OpenSSL');
  }
  const made = SecureContext(secureProtocol, secureOptions, minVersion, maxVersion);
  if (honorCipherOrder) native.setOptions(made.context.handle, constants.SSL_OP_CIPHER_SERVER_PREFERENCE);
  // The ciphers come first, since they set the security level that certificates must meet.
  for (const apply of [setAlgorithms, setTrust, setIdentities, setSessions]) apply(made.context, options);
  return made;
}

/** @param {any} value A SecureContext, or its `context`. @returns {Context | undefined} */
const contextIn = (value) => [value?.context, value].find((each) => each instanceof Context);

/** @returns {string[]} */
function getCiphers() {
  const { context } = SecureContext();
  context.setCiphers(
    'ALL:!aNULL:TLS_AES_256_GCM_SHA384:TLS_CHACHA20_POLY1305_SHA256:TLS_AES_128_GCM_SHA256:TLS_AES_128_CCM_8_SHA256:TLS_AES_128_CCM_SHA256',
  );
  return native
    .cipherNames(context.handle)
    .map((/** @type {string} */ name) => name.toLowerCase())
    .sort();
}

module.exports = { SecureContext, TICKET_KEYS_SIZE, contextIn, createSecureContext, getCiphers };
