// tls.Server: a net.Server that puts a TLSSocket over each connection.
'use strict';
const EventEmitter = require('events');
const { validateFunction, validateNumber, validateObject, validateString, validateView } = require('../../runtime/validate.js');
const { Server: NetServer } = require('../net/server.js');
const { connectionReset, defineMembers, errors, inherit, netError } = require('../net/support.js');
const { checkAlpnOptions, convertALPNProtocols } = require('./alpn.js');
const { TICKET_KEYS_SIZE, contextIn, createSecureContext } = require('./context.js');
const { kJudge } = require('./handshake.js');
const { TLSSocket } = require('./socket.js');

const HANDSHAKE_TIMEOUT_MS = 120_000;
const kOptions = Symbol('options');

/**
 * @this {any}
 * @param {any} [options]
 * @param {any} [onSecureConnection]
 * @returns {any}
 */
function Server(options, onSecureConnection) {
  if (!(this instanceof Server)) return new /** @type {any} */ (Server)(options, onSecureConnection);
  const self = /** @type {any} */ (this);
  if (typeof options === 'function') [options, onSecureConnection] = [{}, options];
  options ??= {};
  if (typeof options !== 'object') throw errors().invalidArgType('options', 'Object', options);
  const { SNICallback, ALPNCallback, pskCallback, pskIdentityHint } = options;
  const handshakeTimeout = options.handshakeTimeout || HANDSHAKE_TIMEOUT_MS;
  validateNumber(handshakeTimeout, 'options.handshakeTimeout');
  checkAlpnOptions(options);
  if (SNICallback) validateFunction(SNICallback, 'options.SNICallback');
  if (pskCallback) validateFunction(pskCallback, 'options.pskCallback');
  if (pskIdentityHint) validateString(pskIdentityHint, 'options.pskIdentityHint');

  self[kOptions] = { SNICallback, pskCallback, pskIdentityHint, handshakeTimeout };
  self.ALPNCallback = ALPNCallback;
  self._contexts = [];
  self.requestCert = options.requestCert === true;
  self.rejectUnauthorized = options.rejectUnauthorized !== false;
  convertALPNProtocols(options.ALPNProtocols, self);
  self.setSecureContext(options);
  NetServer.call(self, options, onConnection);
  if (onSecureConnection) self.on('secureConnection', onSecureConnection);
}
inherit(Server, NetServer);

/** @this {any} @param {any} transport */
function onConnection(transport) {
  const server = this;
  const options = server[kOptions];
  /** @type {(name: string, done: Function) => void} The context that was added last wins. */
  const findContext = (name, done) =>
    done(null, server._contexts.findLast((/** @type {[RegExp]} */ [pattern]) => pattern.test(name))?.[1]);
  const socket = new /** @type {any} */ (TLSSocket)(transport, {
    ...options,
    SNICallback: options.SNICallback ?? (server._contexts.length > 0 ? findContext : undefined),
    ALPNProtocols: server.ALPNProtocols,
    secureContext: server._sharedCreds,
    ALPNCallback: server.ALPNCallback,
    [kJudge]: { announce },
    isServer: true,
    server,
    requestCert: server.requestCert,
    rejectUnauthorized: server.rejectUnauthorized,
    pauseOnConnect: server.pauseOnConnect,
    highWaterMark: server.highWaterMark,
  });

  const giveUp = () => socket.destroy(netError('ERR_TLS_HANDSHAKE_TIMEOUT', 'TLS handshake timeout'));
  const timer = require('timers').setTimeout(giveUp, options.handshakeTimeout).unref();
  const onClose = () => fail(connectionReset('socket hang up'));
  const onEnd = () => socket.destroy();
  function settle() {
    timer.close();
    socket.off('_tlsError', fail).off('close', onClose).off('end', onEnd);
  }
  /** @param {Error} error */
  function fail(error) {
    settle();
    server.emit('tlsClientError', error, socket);
  }
  function announce() {
    settle();
    if (socket._releaseControl()) server.emit('secureConnection', socket);
  }
  socket.on('_tlsError', fail).on('close', onClose).on('end', onEnd);
}

/** Sessions are good only for servers that were started the same way. */
function defaultSessionContext() {
  return require('../crypto/hash.js').hash('sha1', require('process').argv.join(' ')).slice(0, 32);
}

defineMembers(Server.prototype, {
  /** @param {any} options */
  setSecureContext(options) {
    validateObject(options, 'options');
    // Spreading would lose options that are inherited.
    const own = Object.create(options, {
      honorCipherOrder: { value: options.honorCipherOrder ?? true },
      sessionIdContext: { value: options.sessionIdContext || defaultSessionContext() },
      ticketKeys: { value: options.ticketKeys || require('../crypto/random.js').randomBytes(TICKET_KEYS_SIZE) },
    });
    this._sharedCreds = createSecureContext(own);
    for (const name of ['key', 'cert', 'ca', 'pfx', 'ciphers']) this[name] = options[name] || undefined;
  },

  /** @param {string} servername A `*` stands for any part of one label. @param {unknown} context */
  addContext(servername, context) {
    if (!servername) throw netError('ERR_TLS_REQUIRED_SERVER_NAME', '"servername" is required parameter for Server.addContext');
    const pattern = servername.replace(/[^\w*-]/g, '\\$&').replaceAll('*', '[^.]*');
    this._contexts.push([new RegExp(`^${pattern}$`, 'i'), contextIn(context) ?? createSecureContext(context).context]);
  },

  getTicketKeys() {
    return this._sharedCreds.context.getTicketKeys();
  },

  /** @param {any} keys */
  setTicketKeys(keys) {
    validateView(keys, 'buffer');
    if (keys.byteLength !== TICKET_KEYS_SIZE)
      throw netError('ERR_INVALID_ARG_VALUE', 'Session ticket keys must be a 48-byte buffer', TypeError);
    this._sharedCreds.context.setTicketKeys(keys);
  },

  /** @param {Error} error @param {string} event @param {any} socket */
  [EventEmitter.captureRejectionSymbol](error, event, socket) {
    if (event === 'secureConnection') socket.destroy(error);
    else NetServer.prototype[EventEmitter.captureRejectionSymbol].call(this, error, event, socket);
  },
});

/** @param {object} [options] @param {Function} [onSecureConnection] */
const createServer = (options, onSecureConnection) => new /** @type {any} */ (Server)(options, onSecureConnection);

module.exports = { Server, createServer };
