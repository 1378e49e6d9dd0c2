// Sockets and servers that travel with a message. The envelope is Node's, so either end may be Node.
'use strict';
const net = require('net');
const { codedError } = require('../../runtime/errors.js');
const { StreamHandle } = require('../net/handle.js');
const { Listener } = require('../net/listener.js');

const CLOSED = 'NODE_SOCKET_CLOSED';

/** @param {number} fd @param {any} opened What took it over, or a negative errno. */
function unlessFailed(fd, opened) {
  if (typeof opened !== 'number') return opened;
  binding('fs').close(fd);
  return undefined;
}

/** A bare descriptor, which the receiver then owns a copy of. */
class Descriptor {
  /** @param {number} fd */
  constructor(fd) {
    this.fd = fd;
  }
}

/** @param {any} socket */
const udpPortOf = (socket) => socket[require.loaded('builtins/dgram/port')?.kPort];

/** @type {Record<string, { matches: (value: any) => boolean, fdOf: (value: any) => number | undefined, open: Function }>} */
const KINDS = {
  'net.Socket': {
    matches: (value) => value instanceof net.Socket,
    fdOf: (socket) => socket._handle?.fd,
    open(/** @type {number} */ fd, /** @type {Function} */ done) {
      const handle = unlessFailed(fd, StreamHandle.open(fd));
      done(handle && new net.Socket({ handle }));
    },
  },
  'net.Server': {
    matches: (value) => value instanceof net.Server,
    fdOf: (server) => server._handle?.fd,
    open(/** @type {number} */ fd, /** @type {Function} */ done) {
      const server = new net.Server().listen({ fd, exclusive: true }, () => done(server));
    },
  },
  'net.Native': {
    matches: (value) => value instanceof StreamHandle,
    fdOf: (handle) => handle.fd,
    open: (/** @type {number} */ fd, /** @type {Function} */ done) => done(unlessFailed(fd, StreamHandle.open(fd))),
  },
  'net.Listener': {
    matches: (value) => value instanceof Listener,
    fdOf: (listener) => listener.fd,
    open: (/** @type {number} */ fd, /** @type {Function} */ done) => done(unlessFailed(fd, Listener.bind({ fd }))),
  },
  'dgram.Socket': {
    matches: (value) => udpPortOf(value) !== undefined,
    fdOf: (socket) => binding('udp').descriptor(udpPortOf(socket).openHandle()),
    open: (/** @type {number} */ fd, /** @type {Function} */ done, /** @type {string} */ type) =>
      done(require('dgram').createSocket(type).bind({ fd })),
  },
  descriptor: {
    matches: (value) => value instanceof Descriptor,
    fdOf: ({ fd }) => fd,
    open: (/** @type {number} */ fd, /** @type {Function} */ done) => done(new Descriptor(fd)),
  },
};

/** For one end of a channel. A server goes on counting a connection that it has handed over, until the other end closes it. */
class HandlePassing {
  /** @type {Map<number, any>} The server of each such connection. */
  #servers = new Map();
  #lastTicket = 0;
  #notify;

  /** @param {(message: object) => void} notify Sends to the other end. */
  constructor(notify) {
    this.#notify = notify;
  }

  /**
   * @param {unknown} msg @param {any} value @param {boolean} keepOpen
   * @param {(message: unknown, fd?: number) => number} write
   */
  send(msg, value, keepOpen, write) {
    const type = Object.keys(KINDS).find((name) => KINDS[name].matches(value));
    if (!type || value.encrypted) throw codedError(TypeError, 'ERR_INVALID_HANDLE_TYPE', 'This handle type cannot be sent');
    const fd = KINDS[type].fdOf(value);
    if (fd === undefined || fd < 0) return write(msg);
    const moves = type === 'net.Socket' && !keepOpen;
    const ticket = moves && value._server ? ++this.#lastTicket : undefined;
    const queued = write({ cmd: 'NODE_HANDLE', type, msg, ticket, dgramType: value.type }, fd);
    if (moves && queued >= 0) this.#giveUp(value, ticket);
    return queued;
  }

  /** @param {any} socket @param {number | undefined} ticket */
  #giveUp(socket, ticket) {
    if (ticket) this.#servers.set(ticket, socket._server);
    const handle = socket._handle;
    socket.setTimeout(0);
    socket._handle = socket._server = null;
    handle.close();
  }

  /** @param {any} envelope @param {number} fd -1 if it was lost. @param {(value: unknown) => void} done */
  unpack({ type, ticket, dgramType }, fd, done) {
    this.#notify({ cmd: 'NODE_HANDLE_ACK' });
    const onClose = () => ticket && this.#notify({ cmd: CLOSED, ticket });
    /** @param {any} value */
    function onOpened(value) {
      if (ticket && value) value.once('close', onClose);
      else onClose();
      done(value);
    }
    if (fd >= 0 && Object.hasOwn(KINDS, type)) KINDS[type].open(fd, onOpened, dgramType);
    else onOpened(fd < 0 ? undefined : unlessFailed(fd, -1));
  }

  /** @param {any} message @returns {boolean} Whether it was meant for this. */
  hear({ cmd, ticket }) {
    if (cmd === CLOSED) this.#forget(ticket);
    return cmd === CLOSED || cmd === 'NODE_HANDLE_ACK';
  }

  /** @param {number} ticket */
  #forget(ticket) {
    const server = this.#servers.get(ticket);
    if (!this.#servers.delete(ticket)) return;
    server._connections--;
    server._emitCloseIfDrained();
  }

  forgetAll() {
    for (const ticket of this.#servers.keys()) this.#forget(ticket);
  }
}

module.exports = { Descriptor, HandlePassing };
