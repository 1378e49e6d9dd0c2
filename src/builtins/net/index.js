'use strict';
const { defineLazy } = require('../../runtime/lazy.js');
const { validateBoolean } = require('../../runtime/validate.js');
const { isIP, isIPv4, isIPv6 } = require('./ip.js');
const { Server } = require('./server.js');
const { Socket } = require('./socket.js');
const { normalizeArgs } = require('./support.js');

const connecting = () => require('./connect.js');

/** @param {any[]} args */
function connect(...args) {
  const normalized = normalizeArgs(args);
  const [options] = normalized;
  const socket = new /** @type {any} */ (Socket)(options);
  if (options.timeout) socket.setTimeout(options.timeout);
  return socket.connect(normalized);
}

/** @param {object} [options] @param {Function} [onConnection] */
function createServer(options, onConnection) {
  return new /** @type {any} */ (Server)(options, onConnection);
}

module.exports = {
  _normalizeArgs: normalizeArgs,
  connect,
  createConnection: connect,
  createServer,
  isIP,
  isIPv4,
  isIPv6,
  Server,
  Socket,
  Stream: Socket,
  getDefaultAutoSelectFamily: () => connecting().defaults.autoSelectFamily,
  /** @param {boolean} value */
  setDefaultAutoSelectFamily(value) {
    validateBoolean(value, 'value');
    connecting().defaults.autoSelectFamily = value;
  },
  getDefaultAutoSelectFamilyAttemptTimeout: () => connecting().defaults.attemptTimeout,
  /** @param {number} value */
  setDefaultAutoSelectFamilyAttemptTimeout(value) {
    connecting().defaults.attemptTimeout = connecting().validateAttemptTimeout(value, 'value');
  },
};
defineLazy(module.exports, 'BlockList', () => require('./block-list.js').BlockList);
defineLazy(module.exports, 'SocketAddress', () => require('./socket-address.js').SocketAddress);
