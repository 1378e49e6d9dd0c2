'use strict';
const { defineLazy } = require('../../runtime/lazy.js');
const { validateInteger } = require('../../runtime/validate.js');
const { isFieldValue, isToken, validNameOf, validValue } = require('./fields.js');
const { IncomingMessage } = require('./incoming.js');
const { OutgoingMessage } = require('./outgoing.js');
const { maxHeaderSize, methodNames } = require('./reader.js');
const { ServerResponse } = require('./response.js');
const { Server, connectionListener } = require('./server.js');
const { STATUS_CODES } = require('./status-codes.js');

// A program that only serves never loads the client.
const agents = () => require('./agent.js');
/** @returns {any} */
const clientRequestClass = () => require('./request.js').ClientRequest;

/** @param {unknown} [url] @param {unknown} [options] @param {unknown} [callback] */
function request(url, options, callback) {
  return new (clientRequestClass())(url, options, callback);
}

/** @type {typeof request} */
function get(url, options, callback) {
  return request(url, options, callback).end();
}

/** @param {unknown} [options] @param {unknown} [onRequest] */
function createServer(options, onRequest) {
  return new /** @type {any} */ (Server)(options, onRequest);
}

module.exports = {
  _connectionListener: connectionListener,
  METHODS: methodNames.slice(0, binding('http_reader').constants.HTTP_METHOD_COUNT),
  STATUS_CODES,
  IncomingMessage,
  OutgoingMessage,
  Server,
  ServerResponse,
  createServer,
  get,
  request,
  /** @param {unknown} name */
  isValidHeaderName: (name) => typeof name === 'string' && isToken(name),
  /** @param {unknown} value */
  isValidHeaderValue: (value) => value !== undefined && typeof value !== 'symbol' && isFieldValue(`${value}`),
  /** @param {unknown} name @param {string} [label] */
  validateHeaderName: (name, label) => void validNameOf(name, label || undefined),
  /** @param {string} name @param {unknown} value */
  validateHeaderValue: (name, value) => void validValue(name, value),
  /** No idle parser is kept, so any limit holds. @param {number} most */
  setMaxIdleHTTPParsers: (most) => validateInteger(most, 'max', 1),
  setGlobalProxyFromEnv() {
    throw require('../../runtime/errors.js').notImplemented('http.setGlobalProxyFromEnv');
  },
  get maxHeaderSize() {
    return maxHeaderSize;
  },
  get globalAgent() {
    return agents().globalAgent;
  },
  set globalAgent(agent) {
    agents().globalAgent = agent;
  },
};
defineLazy(module.exports, 'Agent', () => agents().Agent);
defineLazy(module.exports, 'ClientRequest', clientRequestClass);
defineLazy(module.exports, 'WebSocket', () => require('../websocket/index.js').WebSocket);
defineLazy(module.exports, 'CloseEvent', () => require('../websocket/index.js').CloseEvent);
defineLazy(module.exports, 'MessageEvent', () => require('../web/message-event.js').MessageEvent);
