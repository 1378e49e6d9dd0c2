// One end of a channel, with no events around it: what MessagePort, BroadcastChannel and Worker are built on.
'use strict';
const native = binding('ports');

const ignore = () => {};

// Each loads on first use: many a worker only sends, or only receives.
/** @type {typeof import('../clone/pack.js').pack} */
let pack = (value, transferList) => (pack = require('../clone/pack.js').pack)(value, transferList);
/** @type {typeof import('../clone/unpack.js').unpack} */
let unpack = (parcel, transferred) => (unpack = require('../clone/unpack.js').unpack)(parcel, transferred);

class Line {
  /** @type {(value: any, transferred: any[]) => void} */
  onMessage = ignore;
  /** @type {(error: unknown) => void} For a message that cannot be read. */
  onError = ignore;
  /** @type {() => void} */
  onClose = ignore;
  isReferenced = false;

  /** @param {object} handle */
  constructor(handle) {
    this.handle = handle;
    native.setCallback(handle, (/** @type {unknown} */ parcel) =>
      parcel === undefined ? this.onClose() : this.#deliver(parcel),
    );
  }

  /** @returns {Line[]} */
  static pair() {
    return native.openPair().map(over);
  }

  /** @param {string} name */
  static join(name, hearsItself = false) {
    return new Line(native.join(name, hearsItself));
  }

  /** @param {unknown} parcel */
  #deliver(parcel) {
    /** @type {unknown[]} */
    const transferred = [];
    let value;
    try {
      value = unpack(parcel, transferred);
    } catch (error) {
      return this.onError(error);
    }
    return this.onMessage(value, transferred);
  }

  /** @param {unknown} value @param {unknown[]} [transferList] @returns {boolean} False if it carried its own receiver. */
  post(value, transferList) {
    const { bytes, at, attachments } = pack(value, transferList);
    return native.post(this.handle, bytes, at, attachments);
  }

  /** @returns {{ message: any } | undefined} */
  receive() {
    const parcel = native.receive(this.handle);
    return parcel === undefined ? undefined : { message: unpack(parcel) };
  }

  /** Delivers all that has arrived, now. */
  drain() {
    for (let parcel; (parcel = native.receive(this.handle)) !== undefined;) this.#deliver(parcel);
  }

  /** @param {boolean} delivers */
  setDelivering(delivers) {
    native.setDelivering(this.handle, delivers);
  }

  /** @param {boolean} isReferenced */
  setReferenced(isReferenced) {
    native.setReferenced(this.handle, (this.isReferenced = isReferenced));
  }

  /** Delivers, and keeps the loop alive for that, or does neither. @param {boolean} isListening */
  setListening(isListening) {
    this.setDelivering(isListening);
    this.setReferenced(isListening);
  }

  /** @returns {boolean} */
  isOpen() {
    return native.isOpen(this.handle);
  }

  close() {
    native.close(this.handle);
  }
}

/** @param {object} handle */
const over = (handle) => new Line(handle);

/** @param {any} given What postMessage takes after the value. @returns {unknown[] | undefined} */
function transferListOf(given) {
  if (given === undefined || given === null) return undefined;
  if (Array.isArray(given)) return given.length === 0 ? undefined : [...given];
  const { itemsOf } = require('../clone/pack.js');
  const isOptions = Object(given) === given && !(Symbol.iterator in given);
  const list = isOptions ? given.transfer : given;
  const items = list === undefined ? [] : itemsOf(list);
  if (items !== undefined) return items;
  const message = `Optional ${isOptions ? 'options.transfer' : 'transferList'} argument must be an iterable`;
  throw require('../../runtime/errors.js').codedError(TypeError, 'ERR_INVALID_ARG_TYPE', message);
}

module.exports = { Line, lineOf: (/** @type {Line} */ line) => line, over, transferListOf };
