// TLSSocket: a net.Socket whose handle is a TLS filter, over a socket of its own, another Socket's, or any Duplex.
'use strict';
const { Buffer } = require('buffer');
const { nextTick } = require('../../runtime/dispatch.js');
const { validateFunction, validateObject, validateString, validateUint32, validateView } = require('../../runtime/validate.js');
const { Socket, kBorrower, kCreateHandle, setHandle } = require('../net/socket.js');
const { defineMembers, errors, inherit, netError } = require('../net/support.js');
const { contextIn, createSecureContext } = require('./context.js');
const { Handshake } = require('./handshake.js');

const native = binding('tls_connection');

/** @param {unknown} options */
const sharedContext = (options) => require('./context-cache.js').sharedContext(options);

/** @param {ArrayBuffer | undefined} data */
const toBuffer = (data) => data && Buffer.from(data);

/**
 * @this {any}
 * @param {any} [socket]
 * @param {any} [options]
 * @returns {any}
 */
function TLSSocket(socket, options) {
  if (!(this instanceof TLSSocket)) return new /** @type {any} */ (TLSSocket)(socket, options);
  const self = /** @type {any} */ (this);
  options = { ...options };
  if (socket && (typeof socket.write !== 'function' || typeof socket.on !== 'function')) {
    throw errors().invalidArgType('socket', 'net.Socket|Duplex', socket);
  }
  const context = contextIn(options.secureContext ?? options.credentials ?? sharedContext(options));
  if (context === undefined) throw netError('ERR_TLS_INVALID_CONTEXT', 'context must be a SecureContext', TypeError);
  const handshake = new Handshake(self, options, context);

  Socket.call(self, {
    allowHalfOpen: socket ? socket.allowHalfOpen : options.allowHalfOpen,
    highWaterMark: options.highWaterMark,
    onread: socket ? undefined : options.onread,
    signal: options.signal,
    blockList: options.blockList,
    noDelay: options.noDelay,
    keepAlive: options.keepAlive,
    keepAliveInitialDelay: options.keepAliveInitialDelay,
  });
  // Drivers reach for `ssl.verifyError()`.
  Object.defineProperty(self, 'ssl', { value: handshake, writable: true, configurable: true });
  self._tlsOptions = options;
  self._secureEstablished = false;
  self._controlReleased = false;
  self.secureConnecting = true;
  self.encrypted = true;
  self.servername = null;
  self.alpnProtocol = null;
  self.authorized = false;
  self.authorizationError = null;
  self.server = options.server;
  self.on('error', self._tlsError);
  if (!handshake.isServer) self.on('newListener', onNewListener);
  if (!handshake.isServer && !handshake.judge) startOnFirstUse(self);
  if (options.pauseOnConnect) self.readableFlowing = false;
  if (socket) runOver(self, socket);
}
inherit(TLSSocket, Socket);

/** @this {any} @param {string} name */
function onNewListener(name) {
  if (name === 'session' || name === 'keylog') this.ssl.listen(name);
}

/** @param {any} self A client that a program made for itself, and may yet give a name or a session. */
function startOnFirstUse(self) {
  for (const name of ['_write', '_writev', '_final']) {
    const method = self[name];
    self[name] = (/** @type {unknown[]} */ ...args) => {
      self._start();
      method.apply(self, args);
    };
  }
}

/** @param {any} self @param {any} transport */
function runOver(self, transport) {
  transport.on('error', (/** @type {Error} */ error) => self.destroy(error));
  if (!(transport instanceof Socket)) return attach(self, transport);
  self._parent = transport;
  self._host = /** @type {any} */ (transport)._host;
  if (!(/** @type {any} */ (transport).pending)) return attach(self, transport);

  const destroyTransport = () => /** @type {any} */ (transport).destroy();
  const destroySelf = () => self.destroy();
  self.connecting = true;
  self.once('close', destroyTransport);
  if (/** @type {any} */ (transport).destroyed) nextTick(destroySelf);
  /** @type {any} */ (transport).once('close', destroySelf).once('connect', () => {
    if (self.destroyed) return;
    self.connecting = false;
    attach(self, transport);
    self.emit('connect');
    self.emit('ready');
  });
}

/** @param {any} self @param {any} transport It is connected. */
function attach(self, transport) {
  transport[kBorrower]?.giveBack();
  const below = self._parent?._handle;
  const direct = below?.native && self.ssl.wrap(below.native);
  const handle = direct || self.ssl.wrap(require('./bridge.js').bridgeTo(transport).native);
  // Its Socket must not start reading behind the filter's back.
  if (direct) below.reading = true;
  else require('stream').finished(transport, () => transport.readableEnded || self.destroy());
  // Packages reach through this for the class that wraps a Duplex.
  handle._parentWrap = transport;
  setHandle(self, handle);

  function start() {
    if (self.destroyed) return;
    const early = direct && transport.readableLength > 0 ? transport.read() : null;
    self.ssl.start(early, Boolean(direct) && transport._readableState.ended);
    self.read(0);
    if (self._readableState.reading) self._read();
  }
  const startWhenWanted = () => self.ssl.whenWanted(start);
  // What was written in the clear goes first.
  if (direct && transport.writableLength > 0 && transport.writable) transport.write('', startWhenWanted);
  else nextTick(startWhenWanted);
}

/** @param {any} self @param {boolean} ofPeer @param {boolean} withIssuers @returns {object[] | undefined} */
const chainOf = (self, ofPeer, withIssuers) => native.certificates(self.ssl.stream, ofPeer, withIssuers);

/** @param {object[] | undefined} chain @param {boolean} [isLinked] @returns {any} */
function toLegacyObject(chain, isLinked) {
  if (chain === undefined) return null;
  const all = chain.map(require('../crypto/x509-fields.js').legacyObjectOf);
  for (let i = 0; isLinked && i < all.length; i++) {
    const issuer = Math.min(i + 1, all.length - 1);
    if (issuer > i || binding('x509').isIssuedBy(chain[i], chain[i])) all[i].issuerCertificate = all[issuer];
  }
  return all[0] ?? {};
}

/** @param {object[] | undefined} chain */
const toX509 = (chain) => chain && require('../crypto/x509.js').toCertificate(chain);

/** @param {any} self @param {(stream: object) => unknown} ask Gives null once the socket is destroyed. */
const whileOpen = (self, ask) => (self._handle ? ask(self.ssl.stream) : null);

defineMembers(TLSSocket.prototype, {
  /** @param {boolean} isPipe */
  [kCreateHandle](isPipe) {
    const handle = this.ssl.wrap(binding('stream_handle').create(isPipe));
    const start = () => this.ssl.start(null, false);
    this.once('connect', () => nextTick(() => this._handle === handle && this.ssl.whenWanted(start)));
    return handle;
  },

  /** Drivers that wrap a socket themselves call this. */
  _start() {
    this.ssl.want();
  },

  /** Until `_releaseControl`, errors are the business of whoever made the socket. @param {Error} error */
  _tlsError(error) {
    this.emit('_tlsError', error);
  },

  _releaseControl() {
    const wasHeld = !this._controlReleased;
    this._controlReleased = true;
    this.off('error', this._tlsError);
    return wasHeld;
  },

  /** @param {string} name */
  setServername(name) {
    validateString(name, 'name');
    if (this.ssl.isServer) throw netError('ERR_TLS_SNI_FROM_SERVER', 'Cannot issue SNI from a TLS server-side socket');
    this.ssl.servername = name;
  },

  /** @param {unknown} session */
  setSession(session) {
    if (typeof session !== 'string') validateView(session, 'session');
    this.ssl.session = session;
  },

  /** @param {unknown} context */
  setKeyCert(context) {
    native.setContext(this.ssl.stream, (contextIn(context) ?? createSecureContext(context).context).handle, true);
  },

  /** @param {number} size */
  setMaxSendFragment(size) {
    return native.setFragmentSize(this.ssl.stream, size) ?? false;
  },

  disableRenegotiation() {
    this.ssl.mayRenegotiate = false;
  },

  /** @param {any} options @param {(error: Error | null) => void} [callback] */
  renegotiate(options, callback) {
    validateObject(options, 'options');
    if (callback !== undefined) validateFunction(callback, 'callback');
    if (this.destroyed) return undefined;
    const own = this._tlsOptions;
    const { requestCert = own.requestCert, rejectUnauthorized = own.rejectUnauthorized } = options;
    Object.assign(own, { requestCert, rejectUnauthorized });
    if (this.ssl.isServer) native.requestCertificate(this.ssl.stream, requestCert, rejectUnauthorized);
    try {
      if (!this.ssl.isOver) throw netError('ERR_TLS_INVALID_STATE', 'TLS socket connection must be securely established');
      native.renegotiate(this.ssl.stream);
    } catch (error) {
      if (callback) nextTick(callback, error);
      return false;
    }
    if (callback) this.once('secure', () => callback(null));
    return true;
  },

  /** @param {number} length @param {string} label @param {unknown} [context] */
  exportKeyingMaterial(length, label, context) {
    validateUint32(length, 'length', 1);
    validateString(label, 'label');
    if (context !== undefined) validateView(context, 'context');
    if (!this._secureEstablished || !this._handle) {
      throw netError('ERR_TLS_INVALID_STATE', 'TLS socket connection must be securely established');
    }
    const material = Buffer.alloc(length);
    native.exportKeyingMaterial(this.ssl.stream, material, label, context);
    return material;
  },

  /** @param {boolean} [detailed] */
  getPeerCertificate(detailed) {
    return whileOpen(this, () => toLegacyObject(chainOf(this, true, Boolean(detailed)), detailed));
  },
  getCertificate() {
    return whileOpen(this, () => toLegacyObject(chainOf(this, false, false)));
  },
  getPeerX509Certificate() {
    return toX509(chainOf(this, true, true));
  },
  getX509Certificate() {
    return toX509(chainOf(this, false, false));
  },

  getCipher() {
    return whileOpen(this, (stream) => {
      const [name, standardName, version] = native.cipher(stream) ?? [];
      return name && { name, standardName, version };
    });
  },

  getEphemeralKeyInfo() {
    return this.ssl.isServer ? null : whileOpen(this, (stream) => describeEphemeralKey(native.ephemeralKey(stream)));
  },

  getProtocol() {
    return whileOpen(this, native.version);
  },
  getSharedSigalgs() {
    return whileOpen(this, native.sharedSignatures);
  },
  isSessionReused() {
    return whileOpen(this, native.isResumed);
  },
  getSession() {
    return whileOpen(this, (stream) => toBuffer(native.session(stream)));
  },
  getTLSTicket() {
    return whileOpen(this, (stream) => toBuffer(native.ticket(stream)));
  },
  getFinished() {
    return whileOpen(this, (stream) => toBuffer(native.finished(stream, false)));
  },
  getPeerFinished() {
    return whileOpen(this, (stream) => toBuffer(native.finished(stream, true)));
  },

  enableTrace() {
    throw errors().notImplemented('tlsSocket.enableTrace');
  },
});

/** @param {object | undefined} material */
function describeEphemeralKey(material) {
  if (material === undefined) return {};
  const { bits, kind, part } = binding('key');
  const size = bits(material);
  return kind(material) === 'dh'
    ? { type: 'DH', size }
    : { type: 'ECDH', name: kind(material) === 'ec' ? part(material, 'group') : kind(material).toUpperCase(), size };
}

module.exports = { TLSSocket };
