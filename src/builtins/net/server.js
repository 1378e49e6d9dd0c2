// net.Server: accepts from a Listener and makes Sockets.
'use strict';
const EventEmitter = require('events');
const { nextTick } = require('../../runtime/dispatch.js');
const { validateAbortSignal, validateNumber } = require('../../runtime/validate.js');
const { isIP, validatePort } = require('./ip.js');
const { Listener, listenerSource } = require('./listener.js');
const { Socket } = require('./socket.js');
const {
  defineMembers,
  errors,
  inherit,
  isPath,
  netError,
  normalizeArgs,
  syscallError,
  watchedChannel,
} = require('./support.js');

/** @typedef {import('./listener.js').Place} Place */
/** @typedef {import('./handle.js').StreamHandle} StreamHandle */

const DEFAULT_BACKLOG = 511;
const serverSockets = watchedChannel('net.server.socket');
const listenStarts = watchedChannel('tracing:net.server.listen:asyncStart');
const listenEnds = watchedChannel('tracing:net.server.listen:asyncEnd');
const listenErrors = watchedChannel('tracing:net.server.listen:error');

/**
 * @this {any}
 * @param {any} [options]
 * @param {any} [onConnection]
 * @returns {any}
 */
function Server(options, onConnection) {
  if (!(this instanceof Server)) return new /** @type {any} */ (Server)(options, onConnection);
  const self = /** @type {any} */ (this);
  EventEmitter.call(self);
  if (typeof options === 'function') [options, onConnection] = [{}, options];
  options ??= {};
  if (typeof options !== 'object') throw errors().invalidArgType('options', 'Object', options);
  if (typeof onConnection === 'function') self.on('connection', onConnection);
  const { keepAliveInitialDelay = 0, highWaterMark, blockList } = options;
  validateNumber(keepAliveInitialDelay, 'options.keepAliveInitialDelay');
  if (highWaterMark !== undefined) validateNumber(highWaterMark, 'options.highWaterMark');
  if (blockList && !require('./block-list.js').BlockList.isBlockList(blockList)) {
    throw errors().invalidArgType('options.blockList', 'net.BlockList', blockList);
  }

  self._connections = 0;
  self._handle = null;
  self._unref = false;
  self._listeningId = 1;
  self.allowHalfOpen = options.allowHalfOpen || false;
  self.pauseOnConnect = Boolean(options.pauseOnConnect);
  self.noDelay = Boolean(options.noDelay);
  self.keepAlive = Boolean(options.keepAlive);
  self.keepAliveInitialDelay = Math.max(0, (keepAliveInitialDelay / 1000) | 0);
  self.highWaterMark = highWaterMark >= 0 ? highWaterMark : require('stream').getDefaultHighWaterMark(false);
  if (blockList) self.blockList = blockList;
}
inherit(Server, EventEmitter);

/** @param {any} server @param {StreamHandle} handle @returns {boolean} Whether the connection may not be served. */
function refuses(server, handle) {
  if (server.maxConnections != null && server._connections >= server.maxConnections) {
    const [local, remote] = [handle.address(false), handle.address(true)];
    const ends = local && {
      __proto__: null,
      ...{ localAddress: local.address, localPort: local.port, localFamily: local.family },
      ...{ remoteAddress: remote?.address, remotePort: remote?.port, remoteFamily: remote?.family },
    };
    server.emit('drop', ends);
    return true;
  }
  const remote = server.blockList && handle.address(true);
  return Boolean(remote && server.blockList.check(remote.address, remote.family));
}

/** @param {any} server @param {number} status @param {StreamHandle} [handle] */
function onConnection(server, status, handle) {
  if (!handle) return void server.emit('error', syscallError(status, 'accept'));
  if (refuses(server, handle)) return handle.close();
  const socket = new /** @type {any} */ (Socket)({
    handle,
    allowHalfOpen: server.allowHalfOpen,
    pauseOnCreate: server.pauseOnConnect,
    highWaterMark: server.highWaterMark,
    noDelay: server.noDelay,
    keepAlive: server.keepAlive,
    keepAliveInitialDelay: server.keepAliveInitialDelay * 1000,
  });
  server._connections++;
  socket.server = socket._server = server;
  server.emit('connection', socket);
  serverSockets()?.publish({ socket });
}

/** @param {number} errno @param {Place} place */
function listenError(errno, { path, fd, port, address = fd === undefined ? (path ?? '::') : undefined }) {
  const [code, text] = errors().describeErrno(errno);
  const where = address === undefined ? '' : ` ${address}${port ? `:${port}` : ''}`;
  const error = Object.assign(new Error(`listen ${code}: ${text}${where}`), { code, errno, syscall: 'listen', address });
  return Object.assign(error, path === undefined ? port && { port } : { port: -1 });
}

/** @param {any} server @param {Place} place @param {Listener | number} listener */
function listenWith(server, place, listener) {
  const status = typeof listener === 'number' ? listener : listener.listen(place.backlog || DEFAULT_BACKLOG);
  if (typeof listener === 'number' || status < 0) {
    if (typeof listener !== 'number') listener.close();
    const error = listenError(status, place);
    listenErrors()?.publish({ server, error });
    return nextTick(() => server.emit('error', error));
  }
  server._handle = listener;
  listener.onconnection = (result, handle) => onConnection(server, result, handle);
  const address = listener.address();
  server._connectionKey = address ? `${address.family.at(-1)}:${address.address}:${place.port}` : `-1:${place.path}:-1`;
  if (server._unref) listener.unref();
  listenEnds()?.publish({ server });
  nextTick(() => server._handle && server.emit('listening'));
}

/** @param {any} server @param {Place} place */
function listenAt(server, place) {
  const id = server._listeningId;
  const done = (/** @type {Listener | number} */ listener) => {
    if (id === server._listeningId) listenWith(server, place, listener);
    else if (typeof listener !== 'number') listener.close();
  };
  if (place.exclusive) done(Listener.bind(place));
  else listenerSource.acquire(server, place, done);
}

/** @param {any} server @param {string} host @param {Place} place */
function listenAtHost(server, host, place) {
  const id = server._listeningId;
  /** @param {Error | null} error @param {{ address: string }[]} found */
  function onFound(error, found) {
    if (id !== server._listeningId) return;
    if (error) return void server.emit('error', error);
    // A link-local address cannot be bound without its zone.
    const { address } = found.find((each) => !/^fe[89ab].:/i.test(each.address)) ?? found[0];
    listenAt(server, { ...place, address });
  }
  if (isIP(host)) nextTick(onFound, null, [{ address: host }]);
  else require('dns').lookup(host, { all: true }, onFound);
}

/** @param {any} server @param {any} signal */
function closeOnAbort(server, signal) {
  if (signal === undefined) return;
  validateAbortSignal(signal, 'options.signal');
  const close = () => server.close();
  if (signal.aborted) return nextTick(close);
  signal.addEventListener('abort', close, { once: true });
  server.once('close', () => signal.removeEventListener('abort', close));
}

defineMembers(Server.prototype, {
  /** @param {any[]} args */
  listen(...args) {
    const [given, callback] = normalizeArgs(args);
    if (this._handle)
      throw netError('ERR_SERVER_ALREADY_LISTEN', 'Listen method has been called more than once without closing.');
    listenStarts()?.publish({ server: this, options: given });
    if (callback) this.once('listening', callback);
    const options = given._handle ?? given.handle ?? given;
    const backlog = Number(options.backlog) || [args[1], args[2]].map(Number).find((value) => value > 0);
    const { fd, path, host, ipv6Only, reusePort, readableAll, writableAll } = options;
    const exclusive = Boolean(options.exclusive || reusePort);
    const anyPort = args.length === 0 || typeof args[0] === 'function' || ('port' in options && options.port == null);
    const port = anyPort ? 0 : options.port;
    this._listeningId++;
    closeOnAbort(this, options.signal);

    if (options instanceof Listener) listenWith(this, { backlog }, options);
    else if (typeof fd === 'number' && fd >= 0) listenAt(this, { fd, backlog, exclusive });
    else if (typeof port === 'number' || typeof port === 'string') {
      const place = { port: validatePort(port, 'options.port'), backlog, exclusive, ipv6Only, reusePort };
      if (host) listenAtHost(this, host, place);
      else listenAt(this, place);
    } else if (path && isPath(path)) {
      if (path[0] === '\0' && (readableAll || writableAll)) {
        const reason = 'can not set readableAll or writableAll to true when path is abstract unix socket';
        throw errors().invalidArgValue('options', options, reason);
      }
      this._pipeName = path;
      listenAt(this, { path, backlog, exclusive, readableAll, writableAll });
    } else if ('port' in options || 'path' in options) throw errors().invalidArgValue('options', options);
    else throw errors().invalidArgValue('options', options, 'must have the property "port" or "path"');
    return this;
  },

  get listening() {
    return Boolean(this._handle);
  },

  address() {
    return this._handle?.address() ?? this._pipeName ?? null;
  },

  /** @param {(error: null, count: number) => void} callback */
  getConnections(callback) {
    nextTick(callback, null, this._connections);
    return this;
  },

  /** @param {(error?: Error) => void} [callback] */
  close(callback) {
    this._listeningId++;
    if (typeof callback === 'function') {
      this.once(
        'close',
        this._handle ? callback : () => callback(netError('ERR_SERVER_NOT_RUNNING', 'Server is not running.')),
      );
    }
    this._handle?.close();
    this._handle = null;
    this._emitCloseIfDrained();
    return this;
  },

  _emitCloseIfDrained() {
    if (!this._handle && this._connections === 0) nextTick(() => this.emit('close'));
  },

  async [Symbol.asyncDispose]() {
    if (this._handle) await new Promise((resolve) => this.close(resolve));
  },

  /** @param {Error} error @param {string} event @param {any} socket */
  [EventEmitter.captureRejectionSymbol](error, event, socket) {
    if (event === 'connection') socket.destroy(error);
    else this.emit('error', error);
  },

  ref() {
    this._unref = false;
    this._handle?.ref();
    return this;
  },

  unref() {
    this._unref = true;
    this._handle?.unref();
    return this;
  },
});

module.exports = { Server };
