// net.Socket: a Duplex over a StreamHandle. connect.js makes its connections.
'use strict';
const { Buffer } = require('buffer');
const { Duplex } = require('stream');
const { nextTick } = require('../../runtime/dispatch.js');
const { validateFunction, validateInt32, validateNumber } = require('../../runtime/validate.js');
const { StreamHandle } = require('./handle.js');
const { defineMembers, errors, inherit, netError, normalizeArgs, syscallError, validateTimeout } = require('./support.js');
const { UV_EOF, UV_EINVAL, UV_ENOTCONN } = binding('stream_handle').constants;

/** @typedef {(error?: Error | null) => void} Done */

const kTimer = Symbol('timeout');
const kSettings = Symbol('settings');
const kCreateHandle = Symbol('createHandle');
const kTotals = Symbol('totals');
const kUnsent = Symbol('unsent');
const kInFlight = Symbol('inFlight');
/** While a reader in C takes the socket's bytes: an object whose `giveBack()` ends that. */
const kBorrower = Symbol('borrower');

/** What a socket has asked of its handle, kept for the handles it will have. Shared until it is changed. */
const DEFAULT_SETTINGS = Object.freeze({
  noDelay: false,
  keepAlive: false,
  keepAliveSeconds: 0,
  typeOfService: 0,
  referenced: true,
});

/** @param {any} options */
function validateOptions(options) {
  for (const name of ['objectMode', 'readableObjectMode', 'writableObjectMode']) {
    if (options[name]) throw errors().invalidArgValue(`options.${name}`, options[name], 'is not supported');
  }
  if (options.keepAliveInitialDelay !== undefined)
    validateNumber(options.keepAliveInitialDelay, 'options.keepAliveInitialDelay');
  if (options.blockList && !require('./block-list.js').BlockList.isBlockList(options.blockList)) {
    throw errors().invalidArgType('options.blockList', 'net.BlockList', options.blockList);
  }
}

/** @param {number} fd */
function openDescriptor(fd) {
  validateInt32(fd, 'fd', 0);
  const handle = StreamHandle.open(fd);
  if (typeof handle !== 'number') return handle;
  if (handle !== UV_EINVAL) throw syscallError(handle, 'open');
  let type = 'UNKNOWN';
  try {
    if (!require('fs').fstatSync(fd).isSocket()) type = 'FILE';
  } catch {
    // It is not open.
  }
  throw netError('ERR_INVALID_FD_TYPE', `Unsupported fd type: ${type}`, TypeError);
}

/**
 * @this {any}
 * @param {any} [options] Node's, and `handle`, `manualStart` and `pauseOnCreate`.
 * @returns {any}
 */
function Socket(options) {
  if (!(this instanceof Socket)) return new /** @type {any} */ (Socket)(options);
  const self = /** @type {any} */ (this);
  options = typeof options === 'number' ? { fd: options } : (options ?? {});
  validateOptions(options);

  self.connecting = false;
  self._hadError = false;
  self._handle = null;
  self._parent = null;
  self._host = null;
  self._peername = null;
  self._sockname = null;
  self.server = null;
  self._server = null;
  self[kTimer] = null;
  self[kTotals] = null;
  self[kInFlight] = 0;
  self[kBorrower] = null;
  self[kSettings] = DEFAULT_SETTINGS;
  const allowHalfOpen = Boolean(options.allowHalfOpen);
  Duplex.call(self, { ...options, allowHalfOpen, emitClose: false, autoDestroy: true, decodeStrings: false });

  if (options.blockList) self.blockList = options.blockList;
  if (options.onread) require('./own-buffer.js').readIntoOwnBuffer(self, options.onread);
  if (options.typeOfService !== undefined) self.setTypeOfService(options.typeOfService);
  if (options.noDelay) self.setNoDelay(true);
  if (options.keepAlive) self.setKeepAlive(true, options.keepAliveInitialDelay);

  const handle = options.handle ?? (options.fd === undefined ? null : openDescriptor(options.fd));
  if (!handle) return;
  setHandle(self, handle);
  // As in Node, what is written to a standard stream is never left behind.
  if (options.fd === 1 || options.fd === 2) handle.setBlocking(true);
  if (options.readable === false) return;
  if (options.pauseOnCreate) self.readableFlowing = false;
  else if (!options.manualStart) self.read(0);
}
inherit(Socket, Duplex);

/**
 * Gives a socket its handle, or another in place of the one it has, which is left open.
 * @param {any} socket
 * @param {StreamHandle} handle
 */
function setHandle(socket, handle) {
  socket._handle = handle;
  socket._peername = socket._sockname = null;
  handle.owner = socket;
  handle.onData = socket[kOnData] ?? onData;
  handle.onEnd = onEnd;
  const { noDelay, keepAlive, keepAliveSeconds, referenced } = socket[kSettings];
  if (noDelay) handle.setNoDelay(true);
  if (keepAlive) handle.setKeepAlive(true, keepAliveSeconds);
  if (!referenced) handle.unref();
}

/** Replaces `onData` for one socket. */
const kOnData = Symbol('onData');

/** @param {any} socket @param {Buffer} chunk */
function onData(socket, chunk) {
  socket._unrefTimer();
  if (!socket.push(chunk)) socket._handle?.readStop();
}

/** @param {any} socket @param {number} status */
function onEnd(socket, status) {
  socket._unrefTimer();
  if (status !== UV_EOF) return void socket.destroy(syscallError(status, 'read'));
  socket.push(null);
  socket.read(0);
}

/** @param {any} socket */
function startReading(socket) {
  const handle = socket._handle;
  if (!handle || handle.reading || socket.connecting) return;
  const status = handle.readStart();
  if (status < 0) socket.destroy(syscallError(status, 'read'));
}

/** @param {any} chunk @param {string} encoding */
function toWire(chunk, encoding) {
  return typeof chunk !== 'string' || encoding === 'utf8' ? chunk : Buffer.from(chunk, encoding);
}

/** @param {any} socket @param {number} queued What the handle's `write` returned. @param {Done} done */
function finishWrite(socket, queued, done) {
  socket._unrefTimer();
  if (queued === 0) return done();
  if (queued < 0) return done(syscallError(queued, 'write'));
  whenDrained(socket, done);
}

/** @param {any} socket Its handle has bytes queued. @param {Done} done */
function whenDrained(socket, done) {
  socket[kUnsent] = socket._handle.writeQueueSize;
  socket._handle.whenDrained((/** @type {number} */ status) => {
    socket._unrefTimer();
    done(status < 0 ? (socket.errored ?? syscallError(status, 'write')) : null);
  });
}

/** @param {any} socket @param {{ chunk: any, encoding: string }[]} entries @param {Done} done */
function writeWhenConnected(socket, entries, done) {
  if (!socket.connecting) return done(netError('ERR_SOCKET_CLOSED', 'Socket is closed'));
  const onClose = () =>
    done(netError('ERR_SOCKET_CLOSED_BEFORE_CONNECTION', 'Socket closed before the connection was established'));
  socket[kInFlight] = byteLengthOf(entries);
  socket.once('close', onClose);
  socket.once('connect', () => {
    socket.off('close', onClose);
    socket[kInFlight] = 0;
    Socket.prototype._writev.call(socket, entries, done);
  });
}

/** @param {{ chunk: any, encoding: string }[]} entries */
function byteLengthOf(entries) {
  return entries.reduce((sum, { chunk, encoding }) => sum + Buffer.byteLength(chunk, encoding), 0);
}

/** @param {any} socket @param {object} changes */
function changeSettings(socket, changes) {
  socket[kSettings] = { ...socket[kSettings], ...changes };
}

const NO_DELAY_SETTINGS = Object.freeze({ ...DEFAULT_SETTINGS, noDelay: true });

defineMembers(Socket.prototype, {
  /** @param {any[]} args */
  connect(...args) {
    const [options, callback] = normalizeArgs(args);
    require('./connect.js').connectSocket(this, options, callback);
    return this;
  },

  /** For each attempt to connect. TLS puts its filter on here. */
  [kCreateHandle]: StreamHandle.create,

  _read() {
    if (this[kBorrower] === null || !this.isPaused()) startReading(this);
  },

  /** @param {string | symbol} name @param {Function} listener */
  on(name, listener) {
    if (name === 'data' || name === 'readable') this[kBorrower]?.giveBack();
    return Duplex.prototype.on.call(this, name, /** @type {any} */ (listener));
  },

  /** @param {string | symbol} name @param {Function} listener */
  prependListener(name, listener) {
    if (name === 'data') this[kBorrower]?.giveBack();
    return Duplex.prototype.prependListener.call(this, name, /** @type {any} */ (listener));
  },

  // Borrowed bytes pass no buffer that could fill and stop the reading.
  pause() {
    if (this[kBorrower]) this._handle?.readStop();
    return Duplex.prototype.pause.call(this);
  },

  resume() {
    if (this[kBorrower]) startReading(this);
    return Duplex.prototype.resume.call(this);
  },

  /** @param {any} chunk @param {any} [encoding] @param {any} [callback] */
  write(chunk, encoding, callback) {
    if (this.allowHalfOpen || !this.writableEnded || !this.readableEnded) {
      return Duplex.prototype.write.call(this, chunk, encoding, callback);
    }
    const error = Object.assign(new Error('This socket has been ended by the other party'), { code: 'EPIPE' });
    if (typeof encoding === 'function') callback = encoding;
    if (typeof callback === 'function') nextTick(callback, error);
    this.destroy(error);
    return false;
  },

  /** @param {any} chunk @param {string} encoding @param {Done} done */
  _write(chunk, encoding, done) {
    if (this.connecting || !this._handle) return writeWhenConnected(this, [{ chunk, encoding }], done);
    finishWrite(this, this._handle.write(toWire(chunk, encoding), false), done);
  },

  /** @param {{ chunk: any, encoding: string }[]} entries @param {Done} done */
  _writev(entries, done) {
    if (this.connecting || !this._handle) return writeWhenConnected(this, entries, done);
    let queued = 0;
    for (let i = 0; i < entries.length && queued >= 0; i++) {
      queued = this._handle.write(toWire(entries[i].chunk, entries[i].encoding), i < entries.length - 1);
    }
    finishWrite(this, queued, done);
  },

  /** @param {Done} done */
  _final(done) {
    if (this.connecting) return void this.once('connect', () => this._final(done));
    const status = this._handle ? this._handle.shutdown(() => done()) : UV_ENOTCONN;
    if (status < 0) done(status === UV_ENOTCONN ? null : syscallError(status, 'shutdown'));
  },

  /** @param {Error | null} error @param {Done} done */
  _destroy(error, done) {
    this.connecting = false;
    for (let socket = this; socket; socket = socket._parent) socket[kTimer]?.close();
    const handle = this._handle;
    const emitClose = () => this.emit('close', Boolean(error));
    if (handle) {
      this[kTotals] = [handle.bytesRead, handle.bytesWritten];
      this._handle = this._sockname = null;
      handle.close(emitClose);
    }
    done(error);
    if (!handle) nextTick(emitClose);
    if (!this._server) return;
    this._server._connections--;
    this._server._emitCloseIfDrained?.();
  },

  destroySoon() {
    if (this.writable) this.end();
    if (this.writableFinished) this.destroy();
    else this.once('finish', this.destroy);
  },

  resetAndDestroy() {
    if (!this._handle) return this.destroy(netError('ERR_SOCKET_CLOSED', 'Socket is closed'));
    if (!this._handle.isTcp) throw netError('ERR_INVALID_HANDLE_TYPE', 'This handle type cannot be sent', TypeError);
    if (this.connecting) return this.once('connect', () => this.resetAndDestroy());
    const status = this._handle.resetOnClose();
    return this.destroy(status < 0 ? syscallError(status, 'reset') : undefined);
  },

  /** @param {number} ms @param {() => void} [callback] */
  setTimeout(ms, callback) {
    if (this.destroyed) return this;
    this.timeout = ms;
    ms = validateTimeout(ms, 'msecs');
    if (callback !== undefined) validateFunction(callback, 'callback');
    this[kTimer]?.close();
    this[kTimer] =
      ms === 0
        ? null
        : require('timers')
            .setTimeout(() => this._onTimeout(), ms)
            .unref();
    if (callback) this[ms === 0 ? 'removeListener' : 'once']('timeout', callback);
    return this;
  },

  _onTimeout() {
    // A long write that is still making progress is activity.
    const unsent = this._handle?.writeQueueSize ?? 0;
    if (unsent === 0 || unsent === this[kUnsent]) return void this.emit('timeout');
    this[kUnsent] = unsent;
    this._unrefTimer();
  },

  /** Notes activity. The name is Node's. */
  _unrefTimer() {
    if (this[kTimer] !== null && !this.destroyed) this[kTimer].refresh();
    this._parent?._unrefTimer?.();
  },

  setNoDelay(enable = true) {
    const noDelay = Boolean(enable);
    if (noDelay === this[kSettings].noDelay) return this;
    if (this[kSettings] === DEFAULT_SETTINGS) this[kSettings] = NO_DELAY_SETTINGS;
    else changeSettings(this, { noDelay });
    this._handle?.setNoDelay?.(noDelay);
    return this;
  },

  setKeepAlive(enable = false, initialDelay = 0) {
    const keepAlive = Boolean(enable);
    const keepAliveSeconds = Math.max(0, (initialDelay / 1000) | 0);
    if (keepAlive === this[kSettings].keepAlive && keepAliveSeconds === this[kSettings].keepAliveSeconds) return this;
    changeSettings(this, { keepAlive, keepAliveSeconds });
    this._handle?.setKeepAlive?.(keepAlive, keepAliveSeconds);
    return this;
  },

  /** @param {number} type */
  setTypeOfService(type) {
    if (Number.isNaN(type)) throw errors().invalidArgType('tos', 'number', type);
    validateInt32(type, 'tos', 0, 255);
    changeSettings(this, { typeOfService: type });
    const status = this.pending ? 0 : this._handle.typeOfService(type);
    if (status < 0) throw syscallError(status, 'setTypeOfService');
    return this;
  },

  getTypeOfService() {
    const type = this.pending ? this[kSettings].typeOfService : this._handle.typeOfService();
    if (type < 0) throw syscallError(type, 'getTypeOfService');
    return type;
  },

  ref() {
    if (!this._handle || this.connecting) changeSettings(this, { referenced: true });
    this._handle?.ref?.();
    return this;
  },

  unref() {
    if (!this._handle || this.connecting) changeSettings(this, { referenced: false });
    this._handle?.unref?.();
    return this;
  },

  address() {
    return this._getsockname();
  },

  _getsockname() {
    return (this._sockname ??= this._handle?.address?.(false) ?? null) ?? {};
  },

  _getpeername() {
    if (!this.connecting) this._peername ??= this._handle?.address?.(true) ?? null;
    return this._peername ?? {};
  },

  get remoteAddress() {
    return this._getpeername().address;
  },
  get remoteFamily() {
    return this._getpeername().family;
  },
  get remotePort() {
    return this._getpeername().port;
  },
  get localAddress() {
    return this._getsockname().address;
  },
  get localFamily() {
    return this._getsockname().family;
  },
  get localPort() {
    return this._getsockname().port;
  },

  get bytesRead() {
    return this._handle ? this._handle.bytesRead : (this[kTotals]?.[0] ?? 0);
  },
  get _bytesDispatched() {
    return this._handle ? this._handle.bytesWritten : (this[kTotals]?.[1] ?? 0);
  },
  get bytesWritten() {
    const waiting = this._writableState && this.writableBuffer;
    return waiting && this._bytesDispatched + this[kInFlight] + byteLengthOf(waiting);
  },
  get bufferSize() {
    return this._handle ? this.writableLength : undefined;
  },

  get pending() {
    return !this._handle || this.connecting;
  },
  get _connecting() {
    return this.connecting;
  },
  get readyState() {
    if (this.connecting) return 'opening';
    if (this.readable) return this.writable ? 'open' : 'readOnly';
    return this.writable ? 'writeOnly' : 'closed';
  },
});

Socket.prototype.addListener = Socket.prototype.on;
const { write, _write } = Socket.prototype;

/**
 * @param {any} socket Any writable stream.
 * @returns {StreamHandle | null} Its handle, if writing straight to that is the same as writing to the socket.
 */
function directHandle(socket) {
  const isPlain = socket.write === write && socket._write === _write && !socket.connecting;
  if (!isPlain) return null;
  const state = socket._writableState;
  return state.length === 0 && state.corked === 0 && socket._handle instanceof StreamHandle ? socket._handle : null;
}

module.exports = { Socket, directHandle, kBorrower, kCreateHandle, kOnData, kTimer, setHandle, startReading, whenDrained };
