// Clients that give the same options share a context: making one takes about as long as a handshake.
'use strict';
const { LATIN1 } = require('../buffer/encodings.js');
const { sizeOf } = require('../crypto/data.js');
const { Digester, requireDigest } = require('../crypto/digester.js');
const settings = require('./settings.js');
const { createSecureContext } = require('./context.js');
const { defaultStore } = require('./trust.js');

// All that createSecureContext reads.
const OPTIONS = (
  'allowPartialTrustChain ca cert ciphers clientCertEngine crl dhparam ecdhCurve honorCipherOrder key maxVersion minVersion ' +
  'passphrase pfx privateKeyEngine privateKeyIdentifier secureOptions secureProtocol sessionIdContext sessionTimeout sigalgs ' +
  'ticketKeys'
).split(' ');
const DEFAULTS = ['DEFAULT_CIPHERS', 'DEFAULT_ECDH_CURVE', 'DEFAULT_MIN_VERSION', 'DEFAULT_MAX_VERSION'];
const MOST_CONTEXTS = 16;

/** @type {Map<string, { context: any, store: object | undefined }>} By a digest of the options, the oldest first. */
const contexts = new Map();

/** @param {Digester} digester @param {any} value @returns {boolean} False if it is of a kind that cannot be compared. */
function describe(digester, value, depth = 0) {
  if (typeof value === 'string' || ArrayBuffer.isView(value)) {
    digester.update(`${typeof value} ${sizeOf(value)}:`);
    digester.update(value);
  } else if (Array.isArray(value) && depth < 2) {
    digester.update(`list ${value.length}:`);
    return Array.from(value).every((item) => describe(digester, item, depth + 1));
  } else if (Object(value) !== value) digester.update(`${String(value)},`);
  else return false;
  return true;
}

/** @param {any} options @returns {any} A SecureContext, which must not be changed. */
function sharedContext(options) {
  // A program may have replaced the function, to add to what every connection trusts.
  const tls = require('./index.js');
  if (tls.createSecureContext !== createSecureContext) return tls.createSecureContext(options);
  const digester = new Digester(requireDigest('sha256'));
  const isComparable = describe(digester, [...DEFAULTS.map((name) => settings[name]), ...OPTIONS.map((name) => options[name])]);
  const key = digester.finish(LATIN1);
  if (!isComparable) return createSecureContext(options);
  const store = options.ca ? undefined : defaultStore();
  const known = contexts.get(key);
  if (known !== undefined && known.store === store) return known.context;
  const context = createSecureContext(options);
  if (contexts.size >= MOST_CONTEXTS) contexts.delete(/** @type {string} */ (contexts.keys().next().value));
  contexts.set(key, { context, store });
  return context;
}

module.exports = { sharedContext };
