// tls.connect, and a client's judgement of the server.
'use strict';
const { validateFunction, validateNumber } = require('../../runtime/validate.js');
const { isIP } = require('../net/ip.js');
const { connectionReset, errors, netError, normalizeArgs } = require('../net/support.js');
const { kJudge } = require('./handshake.js');
const { checkServerIdentity } = require('./identity.js');
const tls = require('./index.js');
const { TLSSocket } = require('./socket.js');

const LEAST_DH_BITS = 1024;
let hasWarned = false;

function verifiesByDefault() {
  const process = require('process');
  if (process.env.NODE_TLS_REJECT_UNAUTHORIZED !== '0') return true;
  if (!hasWarned) {
    process.emitWarning(
      "Setting the NODE_TLS_REJECT_UNAUTHORIZED environment variable to '0' makes TLS connections and HTTPS requests " +
        'insecure by disabling certificate verification.',
    );
  }
  hasWarned = true;
  return false;
}

/** @param {any} socket @param {any} options @returns {Error | undefined} */
function identityError(socket, options) {
  const host = options.servername || options.host || socket._host || 'localhost';
  if (options.checkServerIdentity !== checkServerIdentity) {
    // A resumed session has no chain to show, and was checked when it was made.
    return socket.isSessionReused() ? undefined : options.checkServerIdentity(host, socket.getPeerCertificate(true));
  }
  const [certificate] = binding('tls_connection').certificates(socket.ssl.stream, true, false);
  if (certificate === undefined) return checkServerIdentity(host, {});
  // Most certificates pass, and then their keys and fingerprints need not be spelled out.
  const isNamed = checkServerIdentity(host, require('../crypto/x509-fields.js').namesOf(certificate)) === undefined;
  return isNamed ? undefined : checkServerIdentity(host, socket.getPeerCertificate(true));
}

/** @type {import('./handshake.js').Judge} */
const judge = {
  accepts(socket) {
    const options = socket._tlsOptions;
    const { type, size } = socket.getEphemeralKeyInfo();
    if (type === 'DH' && size < options.minDHSize) {
      socket.destroy(netError('ERR_TLS_DH_PARAM_SIZE', `DH parameter size ${size} is less than ${options.minDHSize}`));
      return false;
    }
    const error = socket.ssl.verifyError() ?? identityError(socket, options);
    socket.authorized = !error;
    if (!error) return true;
    socket.authorizationError = error.code || error.message;
    if (options.rejectUnauthorized) socket.destroy(error);
    return !options.rejectUnauthorized;
  },
  announce() {
    this.off('end', onEarlyEnd);
    this.emit('secureConnect');
  },
};

/** @this {any} */
function onEarlyEnd() {
  const { path, host, port, localAddress } = this._tlsOptions;
  const error = connectionReset('Client network socket disconnected before secure TLS connection was established');
  this._hadError = true;
  this.destroy(Object.assign(error, { path, host, port, localAddress }));
}

/** @param {any[]} args Those of net.connect, with options after the port, host or path. */
function connect(...args) {
  const [place, callback] = normalizeArgs(args);
  const extra = args.slice(1, 3).find((arg) => typeof arg === 'object' && arg !== null);
  const options = {
    checkServerIdentity: tls.checkServerIdentity,
    ciphers: tls.DEFAULT_CIPHERS,
    minDHSize: LEAST_DH_BITS,
    ...place,
    ...extra,
    isServer: false,
    [kJudge]: judge,
  };
  options.rejectUnauthorized = (options.rejectUnauthorized ?? verifiesByDefault()) !== false;
  validateFunction(options.checkServerIdentity, 'options.checkServerIdentity');
  validateNumber(options.minDHSize, 'options.minDHSize', 1);
  if (options.servername && isIP(options.servername)) {
    throw errors().invalidArgValue(
      'options.servername',
      options.servername,
      'Setting the TLS ServerName to an IP address is not permitted.',
    );
  }

  const socket = new /** @type {any} */ (TLSSocket)(options.socket, options);

  socket._releaseControl();
  if (options.servername) socket.setServername(options.servername);
  if (callback) socket.once('secureConnect', callback);
  socket.prependListener('end', onEarlyEnd);
  if (options.timeout && !options.socket) socket.setTimeout(options.timeout);
  return options.socket || socket.destroyed ? socket : socket.connect(options);
}

module.exports = { connect };
