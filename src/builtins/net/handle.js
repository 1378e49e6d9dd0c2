// What a Socket keeps as `_handle`: the JS half of a stream in C (handle.h).
'use strict';
const { Buffer } = require('buffer');
const native = binding('stream_handle');
const { slots } = native;
const inbox = binding('inbox');
const { LEAST_SHARED } = inbox.constants;
const { NET_CONNECTED, NET_DRAINED, NET_SHUT_DOWN, NET_CLOSED, HANDLE_DATA, HANDLE_END, UV_ECANCELED } = native.constants;
const { allocUnsafeSlow } = Buffer;

/** @typedef {(status: number) => void} Waiter Gets 0 or a negative errno. */
/** @typedef {{ address: string, family: string, port: number }} Address */

/** @param {number} offer What net_offer_bytes made. */
function takeBytes(offer) {
  const shared = offer >= LEAST_SHARED ? inbox.share() : undefined;
  if (shared !== undefined) return Buffer.from(shared);
  const chunk = allocUnsafeSlow(offer);
  inbox.copy(chunk);
  return chunk;
}

/** @param {string | number} described What net_endpoint_describe returned. @returns {Address | undefined} */
function toAddress(described) {
  if (typeof described === 'number') return undefined;
  return { address: described, family: slots[1] === 6 ? 'IPv6' : 'IPv4', port: slots[0] };
}

/** Methods that can fail return a negative errno. All of them may be called after the stream has closed. */
class StreamHandle {
  /** @param {object} stream What net_handle_new returned. */
  constructor(stream) {
    this.native = stream;
    /** @type {any} The Socket. */
    this.owner = null;
    /** @type {((owner: any, chunk: Buffer) => void) | null} */
    this.onData = null;
    /** @type {((owner: any, status: number) => void) | null} */
    this.onEnd = null;
    /** @type {Waiter | null} */
    this.onConnected = null;
    /** @type {Waiter | null} */
    this.onShutDown = null;
    /** @type {Waiter[] | null} */
    this.drainWaiters = null;
    /** @type {Waiter[] | null} */
    this.closeWaiters = null;
    this.reading = false;
    this.closed = false;
    this.adoptContext();
  }

  /** @param {boolean} isPipe */
  static create(isPipe) {
    return new StreamHandle(native.create(isPipe));
  }

  /** @param {number} fd @returns {StreamHandle | number} */
  static open(fd) {
    const stream = native.open(fd);
    return typeof stream === 'number' ? stream : new StreamHandle(stream);
  }

  /** From now on its events run in the async context that is current. */
  adoptContext() {
    if (!this.closed) native.attach(this.native, this, onEvent);
  }

  /** @returns {number} */
  get fd() {
    return native.descriptor(this.native);
  }

  /** @returns {boolean} */
  get isTcp() {
    return native.isTcp(this.native);
  }

  get bytesRead() {
    return native.measure(this.native) ? slots[0] : 0;
  }

  get bytesWritten() {
    return native.measure(this.native) ? slots[1] : 0;
  }

  get writeQueueSize() {
    return native.measure(this.native) ? slots[2] : 0;
  }

  /** @param {boolean} peer */
  address(peer) {
    return toAddress(native.address(this.native, peer));
  }

  /** @param {string} address @param {number} port @returns {number} */
  bind(address, port) {
    return native.bind(this.native, address, port);
  }

  /** @param {string} address @param {number} port @param {Waiter} onConnected @returns {number} */
  connect(address, port, onConnected) {
    this.onConnected = onConnected;
    return native.connect(this.native, address, port);
  }

  /** @param {string} path @returns {number} */
  connectPath(path) {
    return native.connectPath(this.native, path);
  }

  /** @returns {number} */
  readStart() {
    this.reading = true;
    return native.setReading(this.native, true);
  }

  /** @returns {number} */
  readStop() {
    this.reading = false;
    return native.setReading(this.native, false);
  }

  /**
   * @param {string | Uint8Array} data A string goes as UTF-8.
   * @param {boolean} hold Whether it may wait for the next write.
   * @returns {number} How many bytes are queued; if any are, `whenDrained` says when they have gone.
   */
  write(data, hold) {
    return native.write(this.native, data, hold);
  }

  /** @returns {number} As `write` does. */
  flush() {
    return native.flush(this.native);
  }

  /** @param {Waiter} waiter */
  whenDrained(waiter) {
    (this.drainWaiters ??= []).push(waiter);
  }

  /** @param {Waiter} onShutDown @returns {number} */
  shutdown(onShutDown) {
    const status = native.shutDown(this.native);
    if (status === 0) this.onShutDown = onShutDown;
    return status;
  }

  /** @param {() => void} [callback] */
  close(callback) {
    if (callback && this.closed) require('../../runtime/dispatch.js').nextTick(callback);
    else if (callback) (this.closeWaiters ??= []).push(callback);
    native.close(this.native);
  }

  /** @returns {number} */
  resetOnClose() {
    return native.resetOnClose(this.native);
  }

  ref() {
    native.setReferenced(this.native, true);
  }

  unref() {
    native.setReferenced(this.native, false);
  }

  /** @param {boolean} enable @returns {number} */
  setNoDelay(enable) {
    return native.setNoDelay(this.native, enable);
  }

  /** @param {boolean} enable @param {number} seconds @returns {number} */
  setKeepAlive(enable, seconds) {
    return native.setKeepAlive(this.native, enable, seconds);
  }

  /** @param {number} [type] Sets it. @returns {number} The one in force. */
  typeOfService(type) {
    return native.typeOfService(this.native, type);
  }

  /** @param {boolean} enable @returns {number} */
  setBlocking(enable) {
    return native.setBlocking(this.native, enable);
  }
}

/** @param {StreamHandle} handle @param {number} status */
function releaseWriters(handle, status) {
  const waiters = handle.drainWaiters;
  handle.drainWaiters = null;
  if (waiters !== null) for (const waiter of waiters) waiter(status);
}

/** @param {StreamHandle} handle @param {'onConnected' | 'onShutDown'} name @param {number} status */
function release(handle, name, status) {
  const waiter = handle[name];
  handle[name] = null;
  waiter?.(status);
}

/** @param {StreamHandle} handle @param {number} event @param {number} detail */
function onEvent(handle, event, detail) {
  if (event === HANDLE_DATA) handle.onData?.(handle.owner, takeBytes(detail));
  else if (event === HANDLE_END) handle.onEnd?.(handle.owner, detail);
  else if (event === NET_DRAINED) releaseWriters(handle, detail);
  else if (event === NET_CONNECTED) release(handle, 'onConnected', detail);
  else if (event === NET_SHUT_DOWN) release(handle, 'onShutDown', detail);
  else if (event === NET_CLOSED) {
    handle.closed = true;
    releaseWriters(handle, UV_ECANCELED);
    release(handle, 'onShutDown', UV_ECANCELED);
    // A stream can be closed from C, under a Socket that knows nothing of it yet.
    if (handle.owner?._handle === handle) handle.owner.destroy();
    for (const waiter of handle.closeWaiters ?? []) waiter(0);
  }
}

module.exports = { StreamHandle, takeBytes, toAddress };
