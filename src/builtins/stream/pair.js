// Two duplexes, each of which reads what the other writes.
'use strict';
const { nextTick } = require('../../runtime/dispatch.js');
const { Duplex } = require('stream');

/** @type {(a: DuplexSide, b: DuplexSide) => void} */
let connect;

class DuplexSide extends Duplex {
  /** @type {DuplexSide} */
  #other = this;
  /** @type {Function | undefined} The other side's write, which is answered when this side wants more. */
  #held;

  static {
    connect = (a, b) => void ((a.#other = b), (b.#other = a));
  }

  /** @param {object} [options] */
  constructor(options) {
    super(options);
  }

  _read() {
    const held = this.#held;
    this.#held = undefined;
    held?.();
  }

  /** @param {any} chunk @param {string} _encoding @param {Function} callback */
  _write(chunk, _encoding, callback) {
    if (chunk.length === 0) return nextTick(callback);
    this.#other.push(chunk);
    return void (this.#other.#held = callback);
  }

  /** @param {Function} callback */
  _final(callback) {
    this.#other.on('end', callback);
    this.#other.push(null);
  }

  /** @param {unknown} error @param {Function} callback */
  _destroy(error, callback) {
    const other = this.#other;
    nextTick(() => other.destroyed || (error ? other.destroy() : other.push(null)));
    callback(error);
  }
}

/** @param {object} [options] */
function duplexPair(options) {
  const sides = [new DuplexSide(options), new DuplexSide(options)];
  connect(sides[0], sides[1]);
  return sides;
}

module.exports = { duplexPair };
