// http.Agent: keeps the sockets to each origin, and hands them to requests. Packages override any of its methods.
'use strict';
const EventEmitter = require('events');
const { inCurrentContext } = require('../../runtime/dispatch.js');
const { validateNumber, validateOneOf, validateString } = require('../../runtime/validate.js');
const { isIP } = require('../net/ip.js');
const { defineMembers, errors, inherit } = require('../net/support.js');

/** On a request that waits: its options, and a function that runs another in its async context. */
const kWaiting = Symbol('waiting');

/** A request needs its origin's name several times, and a string that has served as a key is much quicker as one. */
let recent = { host: undefined, port: undefined, name: 'localhost::' };

/**
 * @this {any}
 * @param {any} [options]
 * @returns {any}
 */
function Agent(options) {
  if (!(this instanceof Agent)) return new /** @type {any} */ (Agent)(options);
  const self = /** @type {any} */ (this);
  EventEmitter.call(self);
  self.options = { __proto__: null, ...options, noDelay: options?.noDelay ?? true, path: null };
  const { maxTotalSockets, scheduling, proxyEnv, agentKeepAliveTimeoutBuffer: grace } = self.options;
  if (proxyEnv && Object.keys(proxyEnv).some((name) => /^https?_proxy$/i.test(name) && proxyEnv[name])) {
    throw errors().notImplemented("The Agent option 'proxyEnv'");
  }
  if (maxTotalSockets !== undefined) validateNumber(maxTotalSockets, 'maxTotalSockets', 1);
  self.defaultPort = self.options.defaultPort || 80;
  self.protocol = self.options.protocol || 'http:';
  self.requests = Object.create(null);
  self.sockets = Object.create(null);
  self.freeSockets = Object.create(null);
  self.keepAliveMsecs = self.options.keepAliveMsecs || 1000;
  self.keepAlive = self.options.keepAlive || false;
  self.maxSockets = self.options.maxSockets || Agent.defaultMaxSockets;
  self.maxFreeSockets = self.options.maxFreeSockets || 256;
  self.scheduling = scheduling || 'lifo';
  self.maxTotalSockets = maxTotalSockets ?? Infinity;
  self.totalSocketCount = 0;
  self.agentKeepAliveTimeoutBuffer = Number.isFinite(grace) && grace >= 0 ? grace : 1000;
  validateOneOf(self.scheduling, 'scheduling', ['fifo', 'lifo']);
  self.on('free', onFree);
}
inherit(Agent, EventEmitter);
Agent.defaultMaxSockets = Infinity;

/** @param {Record<string, any[]>} table @param {string} name @param {unknown} item */
function removeFrom(table, name, item) {
  const list = table[name];
  const at = list === undefined ? -1 : list.indexOf(item);
  if (at < 0) return;
  if (list.length === 1) delete table[name];
  else if (at === 0) list.shift();
  else list.splice(at, 1);
}

/** @param {any} agent @param {any} request @param {any} socket */
function giveSocket(agent, request, socket) {
  request.onSocket(socket);
  if (request.timeout !== undefined && request.timeout !== (agent.options.timeout || 0)) socket.setTimeout(request.timeout);
}

/** @param {string | undefined} hostField @param {string} host */
function serverNameOf(hostField, host) {
  const end = hostField ? hostField.indexOf(hostField[0] === '[' ? ']' : ':') : -1;
  const name = hostField && end >= 0 ? hostField.slice(hostField[0] === '[' ? 1 : 0, end) : hostField || host;
  return isIP(name) ? '' : name;
}

/** @param {any} agent @param {any} request @param {object} options @returns {any} A copy, with the agent's and the TLS name. */
function completeOptions(agent, request, options) {
  const all = { ...options, ...agent.options };
  if (all.socketPath) all.path = all.socketPath;
  if (all.servername || all.servername === '') return all;
  const hostField = request.getHeader('host');
  if (hostField) validateString(hostField, 'options.headers.host');
  all.servername = serverNameOf(hostField, all.host);
  return all;
}

/** @this {any} @param {any} socket @param {any} options */
function onFree(socket, options) {
  if (!socket.writable) return void socket.destroy();
  const name = this.getName(options);
  const next = this.requests[name]?.[0];
  if (next) {
    removeFrom(this.requests, name, next);
    const { run } = next[kWaiting] ?? { run: (/** @type {Function} */ action) => action() };
    return run(() => giveSocket(this, next, socket));
  }
  const freeCount = this.freeSockets[name]?.length ?? 0;
  const isWanted =
    socket._httpMessage?.shouldKeepAlive &&
    this.keepAlive &&
    this.totalSocketCount <= this.maxTotalSockets &&
    freeCount + (this.sockets[name]?.length ?? 0) <= this.maxSockets &&
    freeCount < this.maxFreeSockets &&
    // At the limit, a request to another origin needs this socket's place.
    !(this.totalSocketCount >= this.maxTotalSockets && Object.keys(this.requests).length > 0);
  if (!isWanted || !this.keepSocketAlive(socket)) return void socket.destroy();
  socket._httpMessage = null;
  (this.freeSockets[name] ??= []).push(socket);
  this.removeSocket(socket, options);
}

/** @param {any} agent @param {any} socket @param {any} options */
function watchSocket(agent, socket, options) {
  const forget = () => {
    agent.totalSocketCount--;
    agent.removeSocket(socket, options);
  };
  const listeners = Object.entries({
    free: () => agent.emit('free', socket, options),
    close: forget,
    timeout: () => agent.freeSockets[agent.getName(options)]?.includes(socket) && socket.destroy(),
    // An upgraded socket is the program's.
    agentRemove() {
      forget();
      for (const [event, listener] of listeners) socket.removeListener(event, listener);
    },
  });
  for (const [event, listener] of listeners) socket.on(event, listener);
}

/** @param {any} agent @param {string} name @returns {any} */
function takeFreeSocket(agent, name) {
  const free = agent.freeSockets[name];
  if (free === undefined) return undefined;
  let socket;
  do socket = agent.scheduling === 'fifo' ? free.shift() : free.pop();
  while (socket?.destroyed);
  if (free.length === 0) delete agent.freeSockets[name];
  return socket;
}

/** @param {any} agent @param {string} name @returns {any} The request that a new socket should be made for. */
function nextToServe(agent, name) {
  if (agent.requests[name]) return agent.requests[name][0];
  // Those of other origins wait only for maxTotalSockets if they have no socket of their own.
  for (const other in agent.requests) if (!agent.sockets[other]?.length) return agent.requests[other][0];
  return undefined;
}

/** @param {any} agent Closes an idle socket, to make room under maxTotalSockets. */
function closeFreeSocket(agent) {
  for (const name in agent.freeSockets) return void agent.freeSockets[name][0]?.destroy();
}

defineMembers(Agent.prototype, {
  /** @param {any[]} args */
  createConnection(...args) {
    return /** @type {Function} */ (require('net').createConnection)(...args);
  },

  getName(options = /** @type {any} */ ({})) {
    const { host, port, localAddress, family, socketPath } = options;
    const isPlain = !localAddress && !family && !socketPath;
    if (isPlain && host === recent.host && port === recent.port) return recent.name;
    let name = `${host || 'localhost'}:${port || ''}:${localAddress || ''}`;
    name += (family === 4 || family === 6 ? `:${family}` : '') + (socketPath ? `:${socketPath}` : '');
    if (isPlain) recent = { host, port, name };
    return name;
  },

  /** @param {any} request @param {any} given @param {number} [port] @param {string} [localAddress] */
  addRequest(request, given, port, localAddress) {
    const options = completeOptions(this, request, typeof given === 'string' ? { host: given, port, localAddress } : given);
    const name = this.getName(options);
    const busy = (this.sockets[name] ??= []);
    const free = takeFreeSocket(this, name);
    if (free) {
      this.reuseSocket(free, request);
      giveSocket(this, request, free);
      busy.push(free);
    } else if (busy.length < this.maxSockets && this.totalSocketCount < this.maxTotalSockets) {
      this.createSocket(request, options, (/** @type {Error} */ error, /** @type {any} */ socket) =>
        error ? request.onSocket(socket, error) : giveSocket(this, request, socket),
      );
    } else {
      request[kWaiting] = { options, run: inCurrentContext((/** @type {Function} */ action) => action()) };
      (this.requests[name] ??= []).push(request);
      if (busy.length === 0) closeFreeSocket(this);
    }
  },

  /** @param {any} request @param {any} given @param {(error: Error | null, socket?: any) => void} callback */
  createSocket(request, given, callback) {
    const options = completeOptions(this, request, given);
    const name = this.getName(options);
    Object.assign(options, { _agentKey: name, encoding: null }, request.timeout && { timeout: request.timeout });
    if (this.keepAlive) Object.assign(options, { keepAlive: true, keepAliveInitialDelay: this.keepAliveMsecs });
    let isSettled = false;
    const settle = (/** @type {Error | null} */ error, /** @type {any} */ socket) => {
      if (isSettled) return;
      isSettled = true;
      if (error) return callback(error);
      (this.sockets[name] ??= []).push(socket);
      this.totalSocketCount++;
      watchSocket(this, socket, options);
      callback(null, socket);
    };
    const socket = this.createConnection(options, settle);
    if (socket) settle(null, socket);
  },

  /** @param {any} socket @param {any} options */
  removeSocket(socket, options) {
    const name = this.getName(options);
    removeFrom(this.sockets, name, socket);
    if (!socket.writable) removeFrom(this.freeSockets, name, socket);
    const request = nextToServe(this, name);
    if (!request?.[kWaiting] || this.totalSocketCount >= this.maxTotalSockets) return;
    const waiting = request[kWaiting];
    waiting.run(() =>
      this.createSocket(request, waiting.options, (/** @type {Error} */ error, /** @type {any} */ made) => {
        if (!error) return void made.emit('free');
        removeFrom(this.requests, this.getName(waiting.options), request);
        request.onSocket(made, error);
      }),
    );
  },

  /** @param {any} socket @returns {boolean} */
  keepSocketAlive(socket) {
    socket.setKeepAlive(true, this.keepAliveMsecs);
    socket.unref();
    let timeout = this.options.timeout || 0;
    const hint = /^timeout=(\d+)/.exec(socket._httpMessage?.res?.headers['keep-alive'] ?? '');
    // The socket is given up a little before the server would close it.
    const allowed = hint ? Number(hint[1]) * 1000 - this.agentKeepAliveTimeoutBuffer : Infinity;
    if (allowed > 0 && allowed < timeout) timeout = allowed;
    if (socket.timeout !== timeout) socket.setTimeout(timeout);
    return allowed > 0;
  },

  /** @param {any} socket @param {any} request */
  reuseSocket(socket, request) {
    request.reusedSocket = true;
    socket.ref();
  },

  destroy() {
    for (const socket of [Object.values(this.freeSockets), Object.values(this.sockets)].flat(2)) socket.destroy();
  },
});

/** The options of the global agents. */
const GLOBAL_OPTIONS = { keepAlive: true, scheduling: 'lifo', timeout: 5000 };

module.exports = { Agent, GLOBAL_OPTIONS, globalAgent: new /** @type {any} */ (Agent)(GLOBAL_OPTIONS) };
