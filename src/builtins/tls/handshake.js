// One TLSSocket's side of its filter (filter.h): it sets the handshake up, and answers what comes up on the way.
'use strict';
const { Buffer } = require('buffer');
const { validateFunction, validateString } = require('../../runtime/validate.js');
const { StreamHandle } = require('../net/handle.js');
const { errors, netError } = require('../net/support.js');
const { checkAlpnOptions, convertALPNProtocols, readProtocols } = require('./alpn.js');
const { contextIn } = require('./context.js');
const settings = require('./settings.js');

const native = binding('tls_connection');
const { constants } = native;

/**
 * @typedef {object} Judge
 * @property {(socket: any) => boolean} [accepts] Whether a server is acceptable. Destroys the socket if not.
 * @property {(this: any) => void} announce
 */

/** The option through which tls.connect and tls.Server give their Judge. */
const kJudge = Symbol('judge');

class Handshake {
  /** @type {object | undefined} The filter's stream. */
  stream;

  /** @type {string | undefined} */
  servername;
  /** @type {unknown} The one to resume. */
  session;
  /** @type {unknown} One that arrived before the peer had been accepted. */
  #earlySession;
  /** @type {any} The tls.Server that accepted the connection. */
  server;
  isOver = false;
  mayRenegotiate = true;
  #isWanted;
  /** @type {(() => void) | undefined} */
  #waitingStart;
  #renegotiations = 0;
  #lastRenegotiation = 0;

  /** @param {any} socket @param {any} options @param {object} context */
  constructor(socket, options, context) {
    checkAlpnOptions(options);
    for (const name of ['SNICallback', 'ALPNCallback', 'pskCallback']) {
      if (options[name]) validateFunction(options[name], `options.${name}`);
    }
    if (options.pskIdentityHint) validateString(options.pskIdentityHint, 'options.pskIdentityHint');
    this.socket = socket;
    this.options = options;
    /** @type {Judge | undefined} */
    this.judge = options[kJudge];
    this.context = /** @type {{ handle: object }} */ (context);
    this.isServer = Boolean(options.isServer);
    this.#isWanted = this.isServer || kJudge in options;
    this.server = options.server;
    this.session = options.session;
    /** @type {unknown} */
    this.ALPNProtocols = undefined;
    convertALPNProtocols(options.ALPNProtocols, this);
  }

  /** @param {object} below A stream in C. @returns {StreamHandle | undefined} Nothing if another filter or parser reads it. */
  wrap(below) {
    /** @type {(event: number, first: any, second: any) => unknown} */
    const onEvent = (event, first, second) => HANDLERS[event].call(this, first, second);
    this.isOver = false;
    this.stream = native.wrap(below, this.context.handle, this.isServer, onEvent);
    return this.stream && new StreamHandle(this.stream);
  }

  /** @param {() => void} start Runs now if the handshake has been asked for, or else when it is. */
  whenWanted(start) {
    if (this.#isWanted) start();
    else this.#waitingStart = start;
  }

  want() {
    if (this.#isWanted) return;
    this.#isWanted = true;
    if (this.#waitingStart) require('../../runtime/dispatch.js').nextTick(this.#waitingStart);
  }

  /** @param {Uint8Array | null} records Those that came before the filter. @param {boolean} hasEnded */
  start(records, hasEnded) {
    this.#guarded(() => {
      this.#configure();
      native.start(this.stream, records, hasEnded);
    });
  }

  #configure() {
    const { stream, options } = this;
    if (this.isServer && options.requestCert) native.requestCertificate(stream, true, options.rejectUnauthorized);
    if (this.ALPNProtocols) native.setProtocols(stream, this.ALPNProtocols);
    if (this.servername) native.setServerName(stream, this.servername);
    if (options.pskIdentityHint) native.setPskHint(stream, options.pskIdentityHint);
    if (this.session && !this.isServer) native.setSession(stream, toSessionBytes(this.session));
    this.listen();
  }

  /** Tells C which events anyone listens for. @param {string} [added] One that is about to have a listener. */
  listen(added) {
    const { socket, server, options, isServer } = this;
    /** @param {any} emitter @param {string} name */
    const hears = (emitter, name) => name === added || emitter?.listenerCount(name) > 0;
    const wanted = {
      TLS_KEYLOG: hears(socket, 'keylog') || hears(server, 'keylog'),
      TLS_SESSION: isServer ? hears(server, 'newSession') : hears(socket, 'session'),
      TLS_FIND_SESSION: hears(server, 'resumeSession'),
      TLS_HELLO: options.SNICallback || hears(server, 'OCSPRequest'),
      TLS_CHOOSE_PROTOCOL: options.ALPNCallback,
      TLS_OCSP_RESPONSE: options.requestOCSP && !isServer,
      TLS_FIND_PSK: options.pskCallback,
    };
    native.want(
      this.stream,
      Object.entries(wanted).reduce((bits, [name, is]) => (is ? bits | (1 << constants[name]) : bits), 0),
    );
  }

  /** @returns {(Error & { code: string }) | null} */
  verifyError() {
    const reason = native.distrust(this.stream);
    if (reason === null) return null;
    const [code, message] = reason ?? ['ERR_SOCKET_CLOSED', 'Socket is closed'];
    return Object.assign(new Error(message), { code });
  }

  /** @param {(...answers: any[]) => void} next @returns A Node-style callback that works once, while the socket lasts. */
  #answer(next) {
    let isAnswered = false;
    return (/** @type {unknown} */ error, /** @type {unknown} */ answer) => {
      const fault = isAnswered ? netError('ERR_MULTIPLE_CALLBACK', 'Callback called multiple times') : error;
      isAnswered = true;
      try {
        if (fault) throw fault;
        if (!this.socket.destroyed) next(answer);
      } catch (failure) {
        this.socket.destroy(failure);
      }
    };
  }

  #acceptsClient() {
    const { socket, options } = this;
    if (!options.requestCert) return true;
    const error = this.verifyError();
    socket.authorized = !error;
    if (!error) return true;
    socket.authorizationError = error.code;
    if (options.rejectUnauthorized) socket.destroy();
    return !options.rejectUnauthorized;
  }

  /** @param {string | undefined} protocol @param {string | undefined} servername */
  onSecure(protocol, servername) {
    const { socket, judge } = this;
    socket.alpnProtocol = protocol ?? false;
    socket.servername = servername ?? false;
    socket._secureEstablished = true;
    if (this.isServer ? !this.#acceptsClient() : judge?.accepts?.(socket) === false) return;
    // As a listener, so that those it adds wait for the next handshake.
    if (judge) socket.prependOnceListener('secure', judge.announce);
    this.isOver = true;
    socket.secureConnecting = false;
    native.release(this.stream);
    socket.emit('secure');
    if (this.#earlySession) this.onSession(this.#earlySession);
  }

  /** @param {any} error */
  onFailed(error) {
    this.socket.destroy(error);
  }

  onRenegotiating() {
    if (!this.isServer) return;
    const now = binding('runtime').now();
    if (now - this.#lastRenegotiation >= settings.CLIENT_RENEG_WINDOW * 1000) this.#renegotiations = 0;
    this.#lastRenegotiation = now;
    if (!this.mayRenegotiate) {
      this.socket.destroy(netError('ERR_TLS_RENEGOTIATION_DISABLED', 'TLS session renegotiation disabled for this socket'));
    } else if (++this.#renegotiations > settings.CLIENT_RENEG_LIMIT) {
      this.socket.destroy(netError('ERR_TLS_SESSION_ATTACK', 'TLS session renegotiation attack detected'));
    }
  }

  /** @param {string} text */
  onKeylog(text) {
    const line = Buffer.from(`${text}\n`);
    this.server?.emit('keylog', line, this.socket);
    this.socket.emit('keylog', line);
  }

  /** @param {any} session @param {ArrayBuffer} [id] */
  onSession(session, id) {
    if (this.isServer) {
      const done = this.#answer(() => native.resume(this.stream));
      if (!this.server.emit('newSession', Buffer.from(id), Buffer.from(session), () => done(null, null))) done(null, null);
      return;
    }
    this.#earlySession = this.isOver ? undefined : session;
    if (this.isOver) this.socket.emit('session', Buffer.from(session));
  }

  /** @param {ArrayBuffer} id */
  onFindSession(id) {
    const done = this.#answer((session) => {
      if (session) native.setSession(this.stream, toSessionBytes(session));
      native.resume(this.stream);
    });
    if (!this.server.emit('resumeSession', Buffer.from(id), done)) done(null, null);
  }

  /** @param {string | undefined} servername @param {boolean} asksForOcsp */
  onHello(servername, asksForOcsp) {
    const { socket, options } = this;
    const useContext = this.#answer((chosen) => {
      const context = chosen && contextIn(chosen);
      if (chosen && !context) throw new TypeError('Invalid SNI context');
      if (context) native.setContext(this.stream, context.handle, true);
      if (asksForOcsp && this.server?.listenerCount('OCSPRequest') > 0) this.#requestOcsp();
      else native.resume(this.stream);
    });
    socket.servername = servername ?? false;
    if (servername && options.SNICallback) options.SNICallback.call(socket, servername, useContext);
    else useContext(null, null);
  }

  #requestOcsp() {
    const [own, issuer] = native.certificates(this.stream, false, true).map(require('../crypto/x509-fields.js').derOf);
    const staple = this.#answer((response) => {
      if (response) native.staple(this.stream, response);
      native.resume(this.stream);
    });
    this.server.emit('OCSPRequest', own ?? null, issuer ?? own ?? null, staple);
  }

  /** @param {ArrayBuffer} wire @param {string | undefined} name */
  onChooseProtocol(wire, name) {
    const offers = readProtocols(Buffer.from(wire));
    const protocols = [...offers.keys()];
    return this.#guarded(() => {
      const chosen = this.options.ALPNCallback.call(this.socket, { servername: name ?? false, protocols });
      if (chosen === undefined || offers.has(chosen)) return offers.get(chosen);
      const message = `ALPN callback returned a value (${chosen}) that did not match any of the client's offered protocols (${protocols.join(', ')})`;
      throw netError('ERR_TLS_ALPN_CALLBACK_INVALID_RESULT', message, TypeError);
    });
  }

  /** @param {ArrayBuffer | undefined} response */
  onOcspResponse(response) {
    this.socket.emit('OCSPResponse', response ? Buffer.from(response) : null);
  }

  /** @param {string | null} clue A client's identity, or a server's hint. */
  onFindPsk(clue) {
    return this.#guarded(() => {
      const found = this.isServer ? this.options.pskCallback(this.socket, clue) : this.options.pskCallback(clue);
      if (found == null) return undefined;
      if (typeof found !== 'object') throw errors().invalidArgType('ret', 'Object|Buffer|TypedArray|DataView', found);
      const { psk, identity } = this.isServer && ArrayBuffer.isView(found) ? { psk: found, identity: '' } : found;
      if (!ArrayBuffer.isView(psk)) throw errors().invalidArgType('psk', 'Buffer|TypedArray|DataView', psk);
      if (!this.isServer) validateString(identity, 'identity');
      const name = Buffer.from(identity ?? '');
      if (psk.byteLength > constants.PSK_MAX_PSK_LEN)
        throw errors().invalidArgValue('psk', psk, `Pre-shared key exceeds ${constants.PSK_MAX_PSK_LEN} bytes`);
      if (name.length > constants.PSK_MAX_IDENTITY_LEN)
        throw errors().invalidArgValue('identity', identity, `PSK identity exceeds ${constants.PSK_MAX_IDENTITY_LEN} bytes`);
      return [psk, name];
    });
  }

  /** What goes wrong here ends this connection, not the process. @param {() => unknown} ask */
  #guarded(ask) {
    try {
      return ask();
    } catch (error) {
      return void this.socket.destroy(error);
    }
  }
}

/** @param {unknown} session */
const toSessionBytes = (session) => (typeof session === 'string' ? Buffer.from(session, 'latin1') : session);

const { prototype } = Handshake;

/** @type {Record<number, Function>} */
const HANDLERS = {
  [constants.TLS_SECURE]: prototype.onSecure,
  [constants.TLS_FAILED]: prototype.onFailed,
  [constants.TLS_RENEGOTIATING]: prototype.onRenegotiating,
  [constants.TLS_KEYLOG]: prototype.onKeylog,
  [constants.TLS_SESSION]: prototype.onSession,
  [constants.TLS_FIND_SESSION]: prototype.onFindSession,
  [constants.TLS_HELLO]: prototype.onHello,
  [constants.TLS_CHOOSE_PROTOCOL]: prototype.onChooseProtocol,
  [constants.TLS_OCSP_RESPONSE]: prototype.onOcspResponse,
  [constants.TLS_FIND_PSK]: prototype.onFindPsk,
};

module.exports = { Handshake, kJudge };
