'use strict';

// c-ares's statuses, in order from 1.
const STATUSES = [
  'NODATA FORMERR SERVFAIL NOTFOUND NOTIMP REFUSED BADQUERY BADNAME BADFAMILY BADRESP CONNREFUSED TIMEOUT EOF FILE NOMEM',
  'DESTRUCTION BADSTR BADFLAGS NONAME BADHINTS NOTINITIALIZED LOADIPHLPAPI ADDRGETNETWORKPARAMS CANCELLED',
]
  .join(' ')
  .split(' ');

/** @type {Record<string, string>} */
const codes = Object.fromEntries(STATUSES.map((name) => [name, name === 'EOF' ? name : `E${name}`]));

/** @param {number} status */
const codeOfStatus = (status) => codes[STATUSES[status - 1]] ?? 'UNKNOWN_ARES_ERROR';

/**
 * @param {number | string} failure One of libuv's errors, or one of `codes`.
 * @param {string} syscall
 * @param {string} [hostname]
 */
function dnsError(failure, syscall, hostname) {
  const errno = typeof failure === 'number' ? failure : undefined;
  const name = typeof failure === 'number' ? require('../../runtime/errors.js').describeErrno(failure)[0] : failure;
  const code = name === 'EAI_NODATA' || name === 'EAI_NONAME' ? codes.NOTFOUND : name;
  const error = new Error(`${syscall} ${code}${hostname ? ` ${hostname}` : ''}`);
  return Object.assign(error, { errno, code, syscall }, hostname && { hostname });
}

module.exports = { codeOfStatus, codes, dnsError };
