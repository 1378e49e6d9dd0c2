// https.Server: a tls.Server that speaks HTTP.
'use strict';
const { validateObject } = require('../../runtime/validate.js');
const { configureServer, connectionListener, serverMethods } = require('../http/server.js');
const { defineMembers, inherit } = require('../net/support.js');
const { Server: TlsServer } = require('../tls/server.js');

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
  const protocols = options.ALPNProtocols || options.ALPNCallback ? undefined : { ALPNProtocols: ['http/1.1'] };
  TlsServer.call(self, { noDelay: true, ...options, ...protocols }, connectionListener);
  configureServer(self, options);
  if (onRequest) self.on('request', onRequest);
  self.on('tlsClientError', (/** @type {Error} */ error, /** @type {any} */ socket) => self.emit('clientError', error, socket));
}
inherit(Server, TlsServer);
defineMembers(Server.prototype, serverMethods);

/** @param {object} [options] @param {Function} [onRequest] */
const createServer = (options, onRequest) => new /** @type {any} */ (Server)(options, onRequest);

module.exports = { Server, createServer };
