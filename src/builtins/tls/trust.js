// The certificates that are trusted by default: the system's and NODE_EXTRA_CA_CERTS, unless a program has replaced them.
'use strict';
const process = require('process');
const { validateArray, validateString } = require('../../runtime/validate.js');
const { cryptoError, errors } = require('../crypto/data.js');

const native = binding('tls_store');
const x509 = binding('x509');

/** @type {readonly string[] | undefined} What setDefaultCACertificates was given. */
let replacement;
/** @type {object | undefined} */
let sharedStore;
/** @type {string | undefined} */
let extraPem;
/** @type {Map<string, readonly string[]>} */
const lists = new Map();

function readExtraPem() {
  const path = process.env.NODE_EXTRA_CA_CERTS;
  try {
    return path ? require('fs').readFileSync(path, 'utf8') : '';
  } catch (error) {
    const reason = error.errno ? errors().describeErrno(error.errno)[1].replace(/^n/, 'N') : error.message;
    binding('runtime').writeAll(2, `Warning: Ignoring extra certs from \`${path}\`, load failed: ${reason}\n`);
    return '';
  }
}

function readSystemPem() {
  const path = process.env.SSL_CERT_FILE ?? native.systemPlaces()[0];
  return require('fs').existsSync(path) ? require('fs').readFileSync(path, 'utf8') : '';
}

/** A new store with the default certificates, to which more may be added. */
function createDefaultStore() {
  const store = native.createStore((!replacement && (process.env.SSL_CERT_DIR ?? native.systemPlaces()[1])) || undefined);
  for (const pem of replacement ?? new Set([readSystemPem(), (extraPem ??= readExtraPem())])) native.trustBundle(store, pem);
  return store;
}

/** It must not be changed. */
const defaultStore = () => (sharedStore ??= createDefaultStore());

/** @param {string} pem @returns {string[]} */
const splitPem = (pem) => pem.replaceAll('\r', '').match(/-----BEGIN CERTIFICATE-----[^-]*-----END CERTIFICATE-----/g) ?? [];

/** @type {Record<string, () => readonly string[]>} */
const SOURCES = {
  system: () => splitPem(readSystemPem()),
  bundled: () => getCACertificates('system'),
  extra: () => splitPem((extraPem ??= readExtraPem())).map((pem) => `${pem}\n`),
  default: () => [...getCACertificates('system'), ...getCACertificates('extra')],
};

/** @returns {readonly string[]} */
function getCACertificates(type = 'default') {
  validateString(type, 'type');
  if (!Object.hasOwn(SOURCES, type)) throw errors().invalidArgValue('type', type);
  const list = lists.get(type) ?? Object.freeze(SOURCES[type]());
  lists.set(type, list);
  return list;
}

/** @param {unknown[]} certs */
function setDefaultCACertificates(certs) {
  validateArray(certs, 'certs');
  const parsed = certs.flatMap((pem, i) => {
    if (typeof pem === 'string' || ArrayBuffer.isView(pem)) return x509.parseAll(pem, true);
    throw errors().invalidArgType(`certs[${i}]`, 'string|ArrayBufferView', pem);
  });
  if (parsed.length === 0 && certs.length > 0)
    throw cryptoError('OPERATION_FAILED', 'No valid certificates found in the provided array');
  replacement = Object.freeze([...new Set(parsed.map((certificate) => x509.encode(certificate, true)))]);
  sharedStore = undefined;
  lists.set('default', replacement);
}

module.exports = { createDefaultStore, defaultStore, getCACertificates, setDefaultCACertificates };
