// The certificates that are trusted by default: the system's and NODE_EXTRA_CA_CERTS, unless a program has replaced them.
'use strict';
const process = require('process');
const { validateArray, validateString } = require('../../runtime/validate.js');
const { cryptoError, errors } = require('../crypto/data.js');

const native = binding('tls_context');
const x509 = binding('x509');

/** @type {object[] | undefined} What setDefaultCACertificates was given. */
let replacements;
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

/** @param {string} path @returns {string} */
const readIfThere = (path) => (require('fs').existsSync(path) ? require('fs').readFileSync(path, 'utf8') : '');

/** A new store with the default certificates, to which more may be added. */
function createDefaultStore() {
  const { SSL_CERT_FILE: file, SSL_CERT_DIR: folder = native.systemPlaces()[1] } = process.env;
  // The system's folder is searched for one issuer at a time. Parsing its bundle would take longer than most handshakes.
  const store = native.createStore(replacements ? undefined : folder || undefined);
  const parseFiles = () => [file ? readIfThere(file) : '', (extraPem ??= readExtraPem())].flatMap((pem) => x509.parseAll(pem));
  for (const certificate of replacements ?? parseFiles()) native.trust(store, certificate);
  return store;
}

/** It must not be changed. */
const defaultStore = () => (sharedStore ??= createDefaultStore());

/** @param {string} pem @returns {string[]} */
const splitPem = (pem) => pem.replaceAll('\r', '').match(/-----BEGIN CERTIFICATE-----[^-]*-----END CERTIFICATE-----/g) ?? [];

/** @type {Record<string, () => readonly string[]>} */
const SOURCES = {
  system: () => splitPem(readIfThere(process.env.SSL_CERT_FILE ?? native.systemPlaces()[0])),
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
  replacements = parsed;
  sharedStore = undefined;
  lists.set('default', Object.freeze([...new Set(parsed.map((certificate) => x509.encode(certificate, true)))]));
}

module.exports = { createDefaultStore, defaultStore, getCACertificates, setDefaultCACertificates };
