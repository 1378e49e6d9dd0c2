'use strict';
const { invalidThis, missingArgs } = require('../../runtime/errors.js');
const { EventTarget, defineEventHandler, fireEvent } = require('../web/event-target.js');
const { INSPECT, defineInterface } = require('../web/interface.js');
const { Line } = require('./line.js');
const { lines, messageEvent } = require('./message-port.js');

/** @typedef {import('./line.js').Line} Line */

class BroadcastChannel extends EventTarget {
  #name;
  #line;

  /** @param {any} value @returns {Line} */
  static #lineOf(value) {
    if (Object(value) !== value || !(#line in value)) throw invalidThis('BroadcastChannel');
    return value.#line;
  }

  /** @param {unknown} name */
  constructor(name) {
    if (arguments.length === 0) throw missingArgs('name');
    super();
    this.#name = `${name}`;
    // As JSON, a name with a NUL or a lone surrogate stays distinct in C.
    const line = (this.#line = Line.join(`broadcast ${JSON.stringify(this.#name)}`));
    lines.set(this, line);
    line.onMessage = (value) => line.isOpen() && fireEvent(this, messageEvent('message', value));
    line.onError = (error) => fireEvent(this, messageEvent('messageerror', error));
    line.setListening(true);
  }

  get name() {
    BroadcastChannel.#lineOf(this);
    return this.#name;
  }

  /** @param {unknown} message */
  postMessage(message) {
    const line = BroadcastChannel.#lineOf(this);
    if (arguments.length === 0) throw missingArgs('message');
    if (!line.isOpen())
      throw new (require('../web/dom-exception.js').DOMException)('BroadcastChannel is closed.', 'InvalidStateError');
    line.post(message);
  }

  close() {
    BroadcastChannel.#lineOf(this).close();
  }

  ref() {
    BroadcastChannel.#lineOf(this).setReferenced(true);
    return this;
  }

  unref() {
    BroadcastChannel.#lineOf(this).setReferenced(false);
    return this;
  }

  /** @param {number} depth @param {object} options */
  [INSPECT](depth, options) {
    const active = BroadcastChannel.#lineOf(this).isOpen();
    return depth < 0
      ? 'BroadcastChannel'
      : `BroadcastChannel ${require('util').inspect({ name: this.#name, active }, options)}`;
  }
}
defineInterface(BroadcastChannel);
for (const type of ['message', 'messageerror']) defineEventHandler(BroadcastChannel.prototype, type);

module.exports = { BroadcastChannel };
