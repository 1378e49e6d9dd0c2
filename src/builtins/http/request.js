// ClientRequest.
'use strict';
const { Buffer } = require('buffer');
const { nextTick } = require('../../runtime/dispatch.js');
const { validateBoolean, validateInteger } = require('../../runtime/validate.js');
const {
  connectionReset,
  defineMembers,
  errors,
  inherit,
  netError,
  validateTimeout,
  watchedChannel,
} = require('../net/support.js');
const agents = require('./agent.js');
const { ClientConnection, closeRequest, emitRequestError } = require('./client-connection.js');
const { invalidToken, isToken, toUniqueNames } = require('./fields.js');
const {
  OutgoingMessage,
  headersSent,
  isSealed,
  kErrored,
  kSender,
  kUnique,
  sealHead,
  sealedValue,
  startSending,
} = require('./outgoing.js');
const { isLenient, kReader } = require('./reader.js');

const kPath = Symbol('path');
const createdRequests = watchedChannel('http.client.request.created');
const startedRequests = watchedChannel('http.client.request.start');
const METHODS_WITHOUT_BODY = new Set(['GET', 'HEAD', 'DELETE', 'OPTIONS', 'TRACE', 'CONNECT']);

/**
 * Reads (url, options, callback), any of which may be left out. `https.request` does the same.
 * @param {any} input @param {any} options @param {any} callback
 * @returns {[options: any, callback: any]} The options are a copy.
 */
function readRequestArguments(input, options, callback) {
  const isUrl =
    typeof input === 'string' || Boolean(input?.href && input.protocol && input.auth === undefined && input.path === undefined);
  if (!isUrl) return typeof input === 'function' ? [{}, input] : [{ ...input }, options];
  const { URL, urlToHttpOptions } = require('url');
  const fromUrl = urlToHttpOptions(typeof input === 'string' ? new URL(input) : input);
  return typeof options === 'function' ? [fromUrl, options] : [Object.assign(fromUrl, options), callback];
}

/** @param {any} options @param {any} defaultAgent */
function chooseAgent({ agent, createConnection }, defaultAgent) {
  if (agent === false) return new defaultAgent.constructor();
  if (agent === null || agent === undefined) return typeof createConnection === 'function' ? undefined : defaultAgent;
  if (typeof agent.addRequest === 'function') return agent;
  throw errors().invalidArgType('options.agent', ['Agent-like Object', 'undefined', 'false'], agent);
}

/** @param {any} options @param {'host' | 'hostname'} name @returns {string | undefined} */
function hostOption(options, name) {
  const host = options[name];
  if (host === null || host === undefined || typeof host === 'string') return host;
  throw errors().invalidArgType(`options.${name}`, ['string', 'undefined', 'null'], host);
}

/** @param {unknown} method */
function toMethod(method) {
  if (method === undefined || method === null || method === '') return 'GET';
  if (typeof method !== 'string') throw errors().invalidArgType('options.method', 'string', method);
  if (!isToken(method)) throw invalidToken(method, 'Method');
  return method.toUpperCase();
}

/** @param {any} request @param {any} options */
function takeParserOptions(request, options) {
  const { maxHeaderSize, joinDuplicateHeaders } = options;
  if (maxHeaderSize !== undefined) validateInteger(maxHeaderSize, 'maxHeaderSize', 0);
  if (joinDuplicateHeaders !== undefined) validateBoolean(joinDuplicateHeaders, 'options.joinDuplicateHeaders');
  request.maxHeaderSize = maxHeaderSize;
  request.insecureHTTPParser = isLenient(options);
  request.joinDuplicateHeaders = joinDuplicateHeaders;
  request.maxHeadersCount = null;
}

/** @param {any} request @param {any} options @param {number} defaultPort */
function setFields(request, { headers, host, port, auth, setHost, setDefaultHeaders = true }, defaultPort) {
  if (!setDefaultHeaders) for (const name of ['connection', 'content-length', 'transfer-encoding']) request.removeHeader(name);
  if (Array.isArray(headers)) return sealRequest(request, headers);
  if (headers) for (const name of Object.keys(headers)) request.setHeader(name, headers[name]);
  if ((setHost ?? setDefaultHeaders) && !request.getHeader('host')) {
    const isIpv6 = host.indexOf(':') !== host.lastIndexOf(':') && host[0] !== '[';
    request.setHeader('Host', (isIpv6 ? `[${host}]` : host) + (Number(port) === defaultPort ? '' : `:${port}`));
  }
  if (auth && !request.getHeader('authorization'))
    request.setHeader('Authorization', `Basic ${Buffer.from(auth).toString('base64')}`);
  if (headers && request.getHeader('expect')) request._implicitHeader();
}

/** @param {any} request @param {unknown} [fields] */
function sealRequest(request, fields) {
  sealHead(request, `${request.method} ${request.path}`, 0, fields);
  // The server is waiting for the head before it invites the body.
  if (fields ? sealedValue(request, 'expect') !== undefined : request.hasHeader('expect')) request.flushHeaders();
}

/** @param {any} request @param {any} options */
function connectWithoutAgent(request, options) {
  const place = { ...options, path: options.socketPath };
  if (typeof options.createConnection !== 'function') return request.onSocket(require('net').createConnection(place));
  let isSettled = false;
  const settle = (/** @type {any} */ error, /** @type {any} */ socket) => {
    if (isSettled) return;
    isSettled = true;
    request.onSocket(error ? undefined : socket, error);
  };
  try {
    const socket = options.createConnection(place, settle);
    if (socket) settle(null, socket);
  } catch (error) {
    settle(error, undefined);
  }
}

/** @param {any} request @param {any} signal */
function destroyOnAbort(request, signal) {
  if (typeof signal !== 'object' || !('aborted' in signal)) throw errors().invalidArgType('signal', 'AbortSignal', signal);
  const abort = () => request.destroy(new (errors().AbortError)(undefined, { cause: signal.reason }));
  if (signal.aborted) return void abort();
  const listening = require('events').addAbortListener(signal, abort);
  request.once('close', () => listening[Symbol.dispose]());
}

/** @this {any} @param {any} input @param {any} [given] @param {any} [onResponse] */
function ClientRequest(input, given, onResponse) {
  const [options, callback] = readRequestArguments(input, given, onResponse);
  /** @type {Function} */ (OutgoingMessage).call(this, options);
  const defaultAgent = options._defaultAgent ?? agents.globalAgent;
  const agent = chooseAgent(options, defaultAgent);
  const protocol = options.protocol || defaultAgent.protocol;
  const expected = agent?.protocol || defaultAgent.protocol;
  this.agent = agent;
  this.path = options.path || '/';
  if (protocol !== expected) {
    throw netError('ERR_INVALID_PROTOCOL', `Protocol "${protocol}" not supported. Expected "${expected}"`, TypeError);
  }
  const defaultPort = options.defaultPort || agent?.defaultPort;
  options.port ||= defaultPort || 80;
  options.host = hostOption(options, 'hostname') || hostOption(options, 'host') || 'localhost';

  this.method = toMethod(options.method);
  this.host = options.host;
  this.protocol = protocol;
  this.socketPath = options.socketPath;
  this.timeout = options.timeout === undefined ? undefined : validateTimeout(options.timeout, 'timeout');
  this.res = null;
  this.aborted = false;
  this.timeoutCb = null;
  this.upgradeOrConnect = false;
  this.reusedSocket = false;
  this.useChunkedEncodingByDefault = !METHODS_WITHOUT_BODY.has(this.method);
  this.shouldKeepAlive = Boolean(agent && (agent.keepAlive || Number.isFinite(agent.maxSockets)));
  takeParserOptions(this, options);
  if (options.uniqueHeaders) this[kUnique] = toUniqueNames(options.uniqueHeaders);
  if (callback) this.on('response', callback);
  setFields(this, options, defaultPort);
  if (options.signal) {
    destroyOnAbort(this, options.signal);
    delete options.signal;
  }
  if (agent) agent.addRequest(this, options);
  else connectWithoutAgent(this, options);
  createdRequests()?.publish({ request: this });
}
inherit(ClientRequest, OutgoingMessage);

/** @param {any} request @param {any} socket @param {Error | undefined} error It never gets to use a socket. */
function abandon(request, socket, error) {
  request.destroyed = true;
  if (socket?.[kReader]?.request === request) socket[kReader].request = null;
  if (socket && !error && request.agent && !socket.destroyed) socket.emit('free');
  else socket?.destroy();
  const cause =
    error ?? request[kErrored] ?? socket?.errored ?? (request.aborted ? undefined : connectionReset('socket hang up'));
  if (cause) emitRequestError(request, cause);
  closeRequest(request);
}

/** @param {any} request @param {any} socket @param {Error | undefined} error */
function useSocket(request, socket, error) {
  if (request._closed) return;
  if (error || request.destroyed) return abandon(request, socket, error);
  socket[kReader].takeSettings();
  startSending(request, socket);
  request.emit('socket', socket);
  request[kSender].flushQueue();
}

/** @param {any} request @param {(socket: any) => void} action */
function whenConnected(request, action) {
  const onSocket = (/** @type {any} */ socket) =>
    socket.connecting ? socket.once('connect', () => action(socket)) : action(socket);
  if (request.socket) onSocket(request.socket);
  else request.once('socket', onSocket);
}

defineMembers(ClientRequest.prototype, {
  get path() {
    return this[kPath];
  },
  set path(value) {
    const path = String(value);
    if (/[^\u0021-\u00ff]/.test(path))
      throw netError('ERR_UNESCAPED_CHARACTERS', 'Request path contains unescaped characters', TypeError);
    this[kPath] = path;
  },

  _implicitHeader() {
    if (isSealed(this)) throw headersSent('render');
    sealRequest(this);
  },

  /** @param {any[]} args */
  end(...args) {
    const wasFinished = this.finished;
    OutgoingMessage.prototype.end.apply(this, args);
    if (!wasFinished) startedRequests()?.publish({ request: this });
    return this;
  },

  /** @param {any} socket @param {Error} [error] */
  onSocket(socket, error) {
    // Its connection listens at once, since the socket may fail before the next tick.
    if (socket && !error && !this.destroyed) ClientConnection.serve(socket, this);
    nextTick(useSocket, this, socket, error);
  },

  abort() {
    if (!this.aborted) nextTick(() => this.emit('abort'));
    this.aborted = true;
    this.destroy();
  },

  /** @param {Error} [error] */
  destroy(error) {
    if (this.destroyed) return this;
    this.destroyed = true;
    this[kErrored] = error;
    this.res?._dump();
    this.socket?.destroy(error);
    return this;
  },

  /** @param {number} ms @param {() => void} [callback] */
  setTimeout(ms, callback) {
    if (this.res?.readableEnded) return this;
    const delay = validateTimeout(ms, 'msecs');
    this.timeoutCb ??= () => this.emit('timeout');
    if (this.socket?.[kReader]?.request === this) this.socket[kReader].reportsTimeout = true;
    if (callback) this.once('timeout', callback);
    whenConnected(this, (socket) => socket.setTimeout(delay));
    return this;
  },

  /** @param {() => void} [callback] */
  clearTimeout(callback) {
    this.setTimeout(0, callback);
  },

  /** @param {boolean} [enable] */
  setNoDelay(enable) {
    whenConnected(this, (socket) => socket.setNoDelay(enable));
  },

  /** @param {boolean} [enable] @param {number} [initialDelay] */
  setSocketKeepAlive(enable, initialDelay) {
    whenConnected(this, (socket) => socket.setKeepAlive(enable, initialDelay));
  },
});

module.exports = { ClientRequest, readRequestArguments };
