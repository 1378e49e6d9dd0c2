// http.Server. What https.Server shares with it is exported apart from the class.
'use strict';
const EventEmitter = require('events');
const { validateBoolean, validateFunction, validateInteger, validateObject } = require('../../runtime/validate.js');
const { Server: NetServer } = require('../net/server.js');
const { defineMembers, errors, inherit } = require('../net/support.js');
const { toUniqueNames } = require('./fields.js');
const { IncomingMessage } = require('./incoming.js');
const { isLenient } = require('./reader.js');
const { ServerResponse } = require('./response.js');
const { ServerConnection, kServing } = require('./server-connection.js');

/** @param {unknown} value @param {string} name */
const validateCount = (value, name) => validateInteger(value, name, 0);

/** @this {any} */
function hasUpgradeListener() {
  return this.listenerCount('upgrade') > 0;
}

/** The options that become properties: how each is checked, and its default. @type {[string, Function, unknown][]} */
const OPTIONS = [
  ['maxHeaderSize', validateCount, undefined],
  ['requestTimeout', validateCount, 300_000],
  ['headersTimeout', validateCount, 60_000],
  ['keepAliveTimeout', validateCount, 5000],
  ['keepAliveTimeoutBuffer', validateCount, 1000],
  ['connectionsCheckingInterval', validateCount, 30_000],
  ['requireHostHeader', validateBoolean, true],
  ['joinDuplicateHeaders', validateBoolean, undefined],
  ['rejectNonStandardBodyWrites', validateBoolean, false],
  ['shouldUpgradeCallback', validateFunction, hasUpgradeListener],
];

/**
 * Gives a net.Server, or a tls.Server, what an HTTP server has. Its sockets are then passed to `connectionListener`.
 * @param {any} server
 * @param {any} options
 */
function configureServer(server, options) {
  for (const [name, validate, fallback] of OPTIONS) {
    if (options[name] !== undefined) validate(options[name], validate === validateCount ? name : `options.${name}`);
    server[name] = options[name] ?? fallback;
  }
  if (server.requestTimeout > 0 && server.headersTimeout > server.requestTimeout) {
    if (options.headersTimeout !== undefined)
      throw errors().outOfRange('headersTimeout', '<= requestTimeout', options.headersTimeout);
    server.headersTimeout = server.requestTimeout;
  }
  const { optimizeEmptyRequests = false, highWaterMark, rejectNonStandardBodyWrites } = options;
  validateBoolean(optimizeEmptyRequests, 'options.optimizeEmptyRequests');
  server.insecureHTTPParser = isLenient(options);
  Object.assign(server, { httpAllowHalfOpen: false, timeout: 0, maxHeadersCount: null, maxRequestsPerSocket: 0 });
  server[kServing] = {
    IncomingMessage: options.IncomingMessage ?? IncomingMessage,
    ServerResponse: options.ServerResponse ?? ServerResponse,
    responseOptions: { highWaterMark, rejectNonStandardBodyWrites },
    unique: toUniqueNames(options.uniqueHeaders),
    optimizeEmptyRequests,
    connections: new Set(),
  };
}

/** @this {any} @param {any} socket Any duplex stream. */
function connectionListener(socket) {
  // Programs lend this function to servers of other kinds, whose own settings stand.
  if (this[kServing] === undefined) {
    const lent = {};
    configureServer(lent, {});
    Object.assign(this, { ...lent, ...this });
  }
  socket.server = this;
  return void new ServerConnection(this, socket);
}

/** @type {Record<string | symbol, Function> & ThisType<any>} */
const serverMethods = {
  /** @param {Function} [callback] */
  close(callback) {
    this.closeIdleConnections();
    return NetServer.prototype.close.call(this, callback);
  },

  closeAllConnections() {
    for (const { socket } of this[kServing].connections) socket.destroy();
  },

  closeIdleConnections() {
    for (const { isIdle, socket } of this[kServing].connections) if (isIdle) socket.destroy();
  },

  /** @param {number} ms @param {Function} [callback] */
  setTimeout(ms, callback) {
    this.timeout = ms;
    if (callback) this.on('timeout', callback);
    return this;
  },

  /** @param {Error} error @param {string} event @param {any[]} args */
  [EventEmitter.captureRejectionSymbol](error, event, ...args) {
    if (event !== 'request') return NetServer.prototype[EventEmitter.captureRejectionSymbol].call(this, error, event, ...args);
    const [, response] = args;
    if (response.headersSent) return response.destroy();
    for (const name of response.getHeaderNames()) response.removeHeader(name);
    response.statusCode = 500;
    return response.end('Internal Server Error');
  },
};

/**
 * @this {any}
 * @param {any} [options]
 * @param {any} [onRequest]
 * @returns {any}
 */
function Server(options, onRequest) {
  if (!(this instanceof Server)) return new /** @type {any} */ (Server)(options, onRequest);
  const self = /** @type {any} */ (this);
  if (typeof options === 'function') [options, onRequest] = [{}, options];
  options ??= {};
  validateObject(options, 'options');
  const { noDelay = true, keepAlive, keepAliveInitialDelay, highWaterMark } = options;
  NetServer.call(self, { allowHalfOpen: true, noDelay, keepAlive, keepAliveInitialDelay, highWaterMark });
  configureServer(self, options);
  if (onRequest) self.on('request', onRequest);
  self.on('connection', connectionListener);
}
inherit(Server, NetServer);
defineMembers(Server.prototype, serverMethods);

module.exports = { Server, configureServer, connectionListener, serverMethods };
