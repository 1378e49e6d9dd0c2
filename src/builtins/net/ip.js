// Addresses and ports, as programs write them.
'use strict';
const { parse } = binding('ip');

/** @param {any} text @returns {number} 4, 6 or 0. */
const isIP = (text) => parse(`${text}`);
/** @param {unknown} text */
const isIPv4 = (text) => isIP(text) === 4;
/** @param {unknown} text */
const isIPv6 = (text) => isIP(text) === 6;

/**
 * @param {any} port A number, or a string that holds one.
 * @returns {number}
 */
function validatePort(port, name = 'Port', allowZero = true) {
  const isNumeric = typeof port === 'number' || (typeof port === 'string' && port.trim() !== '');
  if (isNumeric && +port === +port >>> 0 && +port <= 0xffff && (allowZero || +port !== 0)) return +port;
  const { codedError, describeType } = require('../../runtime/errors.js');
  const message = `${name} should be ${allowZero ? '>=' : '>'} 0 and < 65536. Received ${describeType(port)}.`;
  throw codedError(RangeError, 'ERR_SOCKET_BAD_PORT', message);
}

module.exports = { isIP, isIPv4, isIPv6, validatePort };
