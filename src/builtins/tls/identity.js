// Whether a certificate names the host that was asked for (RFC 6125).
'use strict';
const { errors } = require('../crypto/data.js');
const { isIP } = require('../net/ip.js');

/** @param {string} name @returns {string[]} Only ASCII letters fold. */
const labelsOf = (name) =>
  name
    .replace(/\.$/, '')
    .replace(/[A-Z]/g, (letter) => letter.toLowerCase())
    .split('.');

/** @param {string[]} host @param {string} pattern One wildcard may stand in its first label, if two more labels follow. */
function matches(host, pattern) {
  const labels = labelsOf(pattern);
  if (labels.length !== host.length || labels.some((label) => !/^[!-\x7f]+$/.test(label))) return false;
  if (labels.some((label, i) => i > 0 && label !== host[i])) return false;
  const [prefix, suffix, ...more] = labels[0].split('*');
  if (suffix === undefined || labels[0].includes('xn--')) return labels[0] === host[0];
  if (more.length > 0 || labels.length < 3 || prefix.length + suffix.length > host[0].length) return false;
  return host[0].startsWith(prefix) && host[0].endsWith(suffix);
}

/** @param {string} text A certificate's `subjectaltname`. @param {string} kind @returns {string[]} */
function namesOfKind(text, kind) {
  const entries = Array.from(text.matchAll(/(?:^|, )([^:,"]+):("(?:[^"\\]|\\.)*"|[^,]*)/gy));
  return entries.filter((entry) => entry[1] === kind).map(([, , value]) => (value[0] === '"' ? JSON.parse(value) : value));
}

/** @param {string} ip */
const canonical = (ip) => (isIP(ip) === 6 ? new (require('net').SocketAddress)({ address: ip, family: 'ipv6' }).address : ip);

/** @param {string} host @param {any} cert @returns {string | undefined} */
function findMismatch(host, { subject, subjectaltname = '' }) {
  if (isIP(host)) {
    const addresses = namesOfKind(subjectaltname, 'IP Address').filter(isIP).map(canonical);
    return addresses.includes(canonical(host)) ? undefined : `IP: ${host} is not in the cert's list: ${addresses.join(', ')}`;
  }
  const labels = labelsOf(host);
  const isNamedBy = (/** @type {string[]} */ patterns) => patterns.some((pattern) => matches(labels, pattern));
  const names = namesOfKind(subjectaltname, 'DNS');
  if (names.length > 0) return isNamedBy(names) ? undefined : `Host: ${host}. is not in the cert's altnames: ${subjectaltname}`;
  if (!subject?.CN) return 'Cert does not contain a DNS name';
  return isNamedBy([subject.CN].flat()) ? undefined : `Host: ${host}. is not cert's CN: ${subject.CN}`;
}

/** @param {unknown} hostname @param {any} cert As getPeerCertificate() gives it. @returns {Error | undefined} */
function checkServerIdentity(hostname, cert) {
  const host = `${hostname}`.replace(/\.$/, '');
  const reason = findMismatch(host, cert);
  if (reason === undefined) return undefined;
  const error = errors().codedError(
    Error,
    'ERR_TLS_CERT_ALTNAME_INVALID',
    `Hostname/IP does not match certificate's altnames: ${reason}`,
  );
  return Object.assign(error, { reason, host, cert });
}

module.exports = { checkServerIdentity };
