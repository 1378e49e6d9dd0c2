// What a Server keeps as `_handle`: the JS half of listener.c.
'use strict';
const { StreamHandle, toAddress } = require('./handle.js');
const native = binding('listener');
const { UV_EADDRINUSE } = binding('stream_handle').constants;

/**
 * Where to listen: `fd`, or `path`, or `port` on `address` (an IP address, or every address if left out).
 * @typedef {object} Place
 * @property {number} [fd]
 * @property {string} [path]
 * @property {string} [address]
 * @property {number} [port]
 * @property {number} [backlog]
 * @property {boolean} [exclusive]
 * @property {boolean} [ipv6Only]
 * @property {boolean} [reusePort]
 * @property {boolean} [readableAll]
 * @property {boolean} [writableAll]
 */

/** @param {Place} place @returns {object | number} */
function bindNative({ fd, path, address, port = 0, ipv6Only, reusePort, readableAll, writableAll }) {
  if (fd !== undefined) return native.open(fd);
  if (path !== undefined) return native.bindPath(path, readableAll, writableAll);
  const bound = native.bind(address ?? '::', port, ipv6Only, reusePort);
  const lacksIpv6 = address === undefined && typeof bound === 'number' && bound !== UV_EADDRINUSE;
  return lacksIpv6 ? native.bind('0.0.0.0', port, false, reusePort) : bound;
}

class Listener {
  /** @param {object} bound */
  constructor(bound) {
    this.native = bound;
    /** @type {(status: number, handle?: StreamHandle) => void} */
    this.onconnection = (_, handle) => handle?.close();
  }

  /** @param {Place} place @returns {Listener | number} A negative errno if it fails. */
  static bind(place) {
    const bound = bindNative(place);
    return typeof bound === 'number' ? bound : new Listener(bound);
  }

  /** @returns {number} */
  get fd() {
    return native.descriptor(this.native);
  }

  /** @param {number} backlog @returns {number} 0 or a negative errno. */
  listen(backlog) {
    return native.listen(this.native, backlog, (/** @type {object | number} */ accepted) =>
      typeof accepted === 'number' ? this.onconnection(accepted) : this.onconnection(0, new StreamHandle(accepted)),
    );
  }

  address() {
    return toAddress(native.address(this.native));
  }

  /** @param {() => void} [callback] */
  close(callback) {
    native.close(this.native);
    if (callback) require('timers').setImmediate(callback);
  }

  ref() {
    native.setReferenced(this.native, true);
  }

  unref() {
    native.setReferenced(this.native, false);
  }
}

/** A cluster worker replaces `acquire`, to get its listeners, or objects with their methods, from the primary. */
const listenerSource = {
  /** @type {(server: object, place: Place, done: (listener: Listener | number) => void) => void} */
  acquire: (_, place, done) => done(Listener.bind(place)),
};

module.exports = { Listener, listenerSource };
