// The errors that a failed fetch has as its `cause`, with the names and codes that they have in Node.
'use strict';

/** @type {Record<string, string>} */
const NAMES = {
  UND_ERR_BODY_TIMEOUT: 'BodyTimeoutError',
  UND_ERR_CONNECT_TIMEOUT: 'ConnectTimeoutError',
  UND_ERR_HEADERS_OVERFLOW: 'HeadersOverflowError',
  UND_ERR_HEADERS_TIMEOUT: 'HeadersTimeoutError',
  UND_ERR_INVALID_ARG: 'InvalidArgumentError',
  UND_ERR_NOT_SUPPORTED: 'NotSupportedError',
  UND_ERR_REQ_CONTENT_LENGTH_MISMATCH: 'RequestContentLengthMismatchError',
  UND_ERR_RES_CONTENT_LENGTH_MISMATCH: 'ResponseContentLengthMismatchError',
  UND_ERR_SOCKET: 'SocketError',
};

/**
 * @param {string} code Empty for a system error, whose message is then the system call.
 * @param {string} message
 * @returns {Error}
 */
function causeOf(code, message, errno = 0) {
  if (code === '') return require('../../runtime/errors.js').syscallError(errno, message);
  if (code === 'HPE_HEADER_OVERFLOW') return causeOf('UND_ERR_HEADERS_OVERFLOW', 'Headers Overflow Error');
  if (code.startsWith('HPE_')) {
    const error = new Error(`Response does not match the HTTP/1.1 protocol (${message})`);
    return Object.assign(error, { name: 'HTTPParserError', code });
  }
  return Object.assign(new Error(message), code in NAMES && { name: NAMES[code] }, errno !== 0 && { errno }, { code });
}

const lengthMismatch = () =>
  causeOf('UND_ERR_REQ_CONTENT_LENGTH_MISMATCH', 'Request body length does not match content-length header');

/** @param {unknown} cause */
const fetchFailed = (cause) => new TypeError('fetch failed', { cause });

module.exports = { causeOf, fetchFailed, lengthMismatch };
