// The primary's side of a port that workers share. Opening one gives a negative errno if it fails.
'use strict';
const { Descriptor } = require('../child_process/handles.js');
const { Listener } = require('../net/listener.js');

/** @typedef {import('./link.js').Link} Link */
/** @typedef {{ members: Set<Link>, admit: (link: Link, reply: import('./link.js').Reply) => void, dismiss: (link: Link) => void, close: () => void }} Share */

/** The primary accepts, and hands each connection to the worker that has been free the longest. */
class RoundRobin {
  /** @type {Set<Link>} */
  members = new Set();
  #key;
  #listener;
  /** @type {Set<Link>} In the order that they became free. */
  #free = new Set();
  /** @type {Map<Link, any>} Each is kept open until its worker has taken it, since that worker may die first. */
  #offered = new Map();
  /** @type {any[]} */
  #waiting = [];

  /** @param {string} key @param {any} listener */
  constructor(key, listener) {
    this.#key = key;
    this.#listener = listener;
    listener.onconnection = (/** @type {number} */ _, /** @type {unknown} */ connection) => {
      if (connection) this.#waiting.push(connection);
      this.#deal();
    };
  }

  #deal() {
    for (const link of this.#free) {
      if (this.#waiting.length === 0) return;
      const connection = this.#waiting.shift();
      this.#free.delete(link);
      this.#offered.set(link, connection);
      link.ask({ act: 'connection', key: this.#key }, connection, ({ accepted }) => {
        if (this.#offered.get(link) !== connection) return;
        this.#offered.delete(link);
        if (accepted) connection.close();
        else this.#waiting.unshift(connection);
        if (this.members.has(link)) this.#free.add(link);
        this.#deal();
      });
    }
  }

  /** @param {Link} link @param {import('./link.js').Reply} reply */
  admit(link, reply) {
    reply({ address: this.#listener.address() });
    this.#free.add(link);
    this.#deal();
  }

  /** @param {Link} link */
  dismiss(link) {
    this.#free.delete(link);
    if (this.#offered.has(link)) this.#waiting.unshift(this.#offered.get(link));
    this.#offered.delete(link);
    this.#deal();
  }

  close() {
    this.#listener.close();
    for (const connection of this.#waiting.splice(0)) connection.close();
  }
}

/** Each worker gets the socket itself, and the kernel chooses among them. @param {number} fd @param {() => void} close @returns {Share} */
const sharedSocket = (fd, close) => ({
  members: new Set(),
  admit: (_, reply) => reply({}, new Descriptor(fd)),
  dismiss() {},
  close,
});

/** @param {any} place @returns {Share | number} */
function openUdp({ udp, address, port, flags }) {
  const native = binding('udp');
  const socket = native.create(udp === 6);
  const status = native.bind(socket, address, port, flags);
  if (status === 0) return sharedSocket(native.descriptor(socket), () => native.close(socket));
  native.close(socket);
  return status;
}

/** @param {string} key @param {any} place @param {boolean} takesTurns @returns {Share | number} */
function openShare(key, place, takesTurns) {
  if (place.udp) return openUdp(place);
  // A socket's path has to be short.
  const nearby = place.path?.[0] === '/' && require('path').relative('.', place.path);
  const listener = Listener.bind(nearby && nearby.length < place.path.length ? { ...place, path: nearby } : place);
  if (typeof listener === 'number') return listener;
  if (!takesTurns) return sharedSocket(listener.fd, () => listener.close());
  const status = listener.listen(place.backlog || 511);
  if (status === 0) return new RoundRobin(key, listener);
  listener.close();
  return status;
}

module.exports = { openShare };
