// cluster in a worker: its servers get their ports from the primary, and close when it leaves.
'use strict';
const process = require('process');
const { Listener, listenerSource } = require('../net/listener.js');
const { Link } = require('./link.js');
const { Worker } = require('./worker.js');

/** @type {any} */
let worker;
/** @type {Link} */
let link;
/** @type {Map<string, { owner: any, proxy?: ListenerProxy } | undefined>} By key; undefined until the primary has answered. */
const holdings = new Map();

/** Stands in for a listener that the primary accepts on. */
class ListenerProxy {
  /** @type {(status: number, handle: unknown) => void} */
  onconnection = () => {};
  #address;
  #release;
  #closed = false;
  #referenced = false;

  /** @param {object | undefined} address @param {() => void} release */
  constructor(address, release) {
    this.#address = address;
    this.#release = release;
  }

  /** @param {boolean} referenced */
  #setReferenced(referenced) {
    if (referenced === this.#referenced || this.#closed) return;
    this.#referenced = referenced;
    binding('runtime').hold(referenced ? 1 : -1);
  }

  listen() {
    this.ref();
    return 0;
  }

  address() {
    return this.#address;
  }

  ref() {
    this.#setReferenced(true);
  }

  unref() {
    this.#setReferenced(false);
  }

  /** @param {() => void} [callback] */
  close(callback) {
    this.unref();
    if (!this.#closed) this.#release();
    this.#closed = true;
    if (callback) process.nextTick(callback);
  }
}

/**
 * The nth server that each worker opens at one place shares one socket, which matters when the port is 0.
 * @param {any} owner A server or a UDP socket.
 * @param {any} place
 * @param {(answer: any, descriptor: any, release: () => void) => ListenerProxy | void} onAnswer
 */
function acquire(owner, place, onAnswer) {
  const { udp, address, port, fd } = place;
  const path = place.path?.[0] === '\0' ? place.path : place.path && require('path').resolve(place.path);
  let key = '';
  for (let index = 0; !key || holdings.has(key); index++) key = JSON.stringify([udp, address, port, fd, path, index]);
  holdings.set(key, undefined);

  function announce() {
    worker.state = 'listening';
    const addressType = udp ? `udp${udp}` : path ? -1 : address?.includes(':') ? 6 : 4;
    link.tell({
      act: 'listening',
      addressType,
      address: place.path ?? address ?? null,
      port: path ? -1 : owner.address()?.port,
      fd,
    });
  }
  function release() {
    owner.off('listening', announce);
    if (holdings.delete(key)) link.tell({ act: 'release', key });
  }
  link.ask({ act: 'acquire', key, place: { ...place, path } }, undefined, (answer, descriptor) => {
    const holding = { owner, proxy: /** @type {any} */ (undefined) };
    holdings.set(key, holding);
    owner.once('listening', announce);
    if (answer.errno) release();
    holding.proxy = onAnswer(answer, descriptor, release);
  });
}

/** @param {any} server @param {object} place @param {(listener: any) => void} done */
function acquireListener(server, place, done) {
  acquire(server, place, ({ errno, address }, descriptor, release) => {
    if (errno) return done(errno);
    if (!descriptor) {
      const proxy = new ListenerProxy(address, release);
      done(proxy);
      return proxy;
    }
    const listener = Listener.bind({ fd: descriptor.fd });
    if (typeof listener === 'number') return done(listener);
    const { close } = listener;
    listener.close = (callback) => (release(), close.call(listener, callback));
    return done(listener);
  });
}

/** @param {any} socket @param {object} place @param {(fd: number) => void} done It may get a negative errno. */
function acquireUdp(socket, place, done) {
  acquire(socket, place, ({ errno }, descriptor, release) => {
    if (socket[require('../dgram/port.js').kPort].handle) {
      socket.once('close', release);
      return done(errno ?? descriptor?.fd ?? -require('os').constants.errno.EMFILE);
    }
    release();
    return descriptor && binding('fs').close(descriptor.fd);
  });
}

/** @type {import('./link.js').Handler} */
function onConnection({ key }, connection, reply) {
  const { owner, proxy } = holdings.get(key) ?? {};
  // Another worker may have room for it.
  const isFull = owner?.maxConnections != null && owner._connections >= owner.maxConnections && !owner.dropMaxConnection;
  const accepted = Boolean(proxy && connection && !isFull);
  reply({ accepted });
  if (accepted) proxy?.onconnection(0, connection);
  else connection?.close();
}

/** Closes every server, and disconnects when their connections have ended. @param {boolean} primaryKnows */
function leave(primaryKnows) {
  worker.exitedAfterDisconnect = true;
  const disconnect = () => process.connected && process.disconnect();
  let open = 1;
  function onClosed() {
    if (--open > 0) return;
    if (primaryKnows) disconnect();
    else link.ask({ act: 'leaving' }, undefined, disconnect);
  }
  for (const holding of [...holdings.values()]) {
    if (!holding) continue;
    open++;
    holding.owner.close(onClosed);
  }
  onClosed();
}

const isLeaving = () => worker.state === 'disconnecting' || worker.state === 'destroying';

const workerMethods = {
  disconnect() {
    if (isLeaving()) return worker;
    worker.state = 'disconnecting';
    leave(false);
    return worker;
  },

  destroy() {
    if (worker.state === 'destroying') return;
    worker.exitedAfterDisconnect = true;
    if (!process.connected) process.exit(0);
    worker.state = 'destroying';
    process.once('disconnect', () => process.exit(0));
    link.ask({ act: 'leaving' }, undefined, () => process.connected && process.disconnect());
  },
};

/** @param {any} cluster @param {number} id */
function becomeWorker(cluster, id) {
  Object.assign(Worker.prototype, workerMethods);
  worker = cluster.worker = Reflect.construct(Worker, [{ id, process, state: 'online' }]);
  link = new Link(process, { connection: onConnection, disconnect: () => leave(true) });
  listenerSource.acquire = acquireListener;
  process.once('disconnect', () => {
    worker.emit('disconnect');
    // The primary has died, or has cut this worker off.
    if (!worker.exitedAfterDisconnect) process.exit(0);
  });
  link.tell({ act: 'online' });
}

module.exports = { acquireUdp, becomeWorker };
