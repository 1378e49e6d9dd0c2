'use strict';
const { Event } = require('./event-target.js');
const { defineInterface } = require('./interface.js');

/** @param {unknown} value @param {string} name */
function checkPort(value, name) {
  if (value instanceof require('worker_threads').MessagePort) return value;
  const shown = require('util').inspect(value);
  throw new TypeError(
    `MessageEvent constructor: Expected eventInitDict.${name} ("${shown}") to be an instance of MessagePort.`,
  );
}

/** @param {any} init */
function fieldsOf({ data = null, origin = '', lastEventId = '', source = null, ports = [] }) {
  if (typeof ports?.[Symbol.iterator] !== 'function') {
    throw new TypeError(`MessageEvent constructor: eventInitDict.ports (${require('util').inspect(ports)}) is not iterable.`);
  }
  return {
    data,
    origin: `${origin}`,
    lastEventId: `${lastEventId}`,
    source: source === null ? null : checkPort(source, 'source'),
    ports: Object.freeze(Array.from(ports, (port, i) => checkPort(port, `ports[${i}]`))),
  };
}

class MessageEvent extends Event {
  #fields;

  /** @param {unknown} type @param {object} [init] */
  constructor(type, init = undefined) {
    if (arguments.length === 0) throw require('../../runtime/errors.js').missingArgs('type');
    super(type, init);
    this.#fields = fieldsOf(init ?? {});
  }

  get data() {
    return this.#fields.data;
  }
  get origin() {
    return this.#fields.origin;
  }
  get lastEventId() {
    return this.#fields.lastEventId;
  }
  get source() {
    return this.#fields.source;
  }
  get ports() {
    return this.#fields.ports;
  }
}
defineInterface(MessageEvent);

module.exports = { MessageEvent };
