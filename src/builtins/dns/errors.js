'use strict';
const { describeErrno } = require('../../runtime/errors.js');

/**
 * @param {number | string} failure One of libuv's errors, or the name of one of c-ares's.
 * @param {string} syscall
 * @param {string} [hostname]
 */
function dnsError(failure, syscall, hostname) {
  const errno = typeof failure === 'number' ? failure : undefined;
  const name = typeof failure === 'number' ? describeErrno(failure)[0] : failure;
  const code = name === 'EAI_NODATA' || name === 'EAI_NONAME' ? 'ENOTFOUND' : name;
  const error = new Error(`${syscall} ${code}${hostname ? ` ${hostname}` : ''}`);
  return Object.assign(error, { errno, code, syscall }, hostname && { hostname });
}

module.exports = { dnsError };
