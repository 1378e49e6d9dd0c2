// MessagePort and MessageChannel.
'use strict';
const { Event, defineEventHandler, registryOf } = require('../web/event-target.js');
const { EmitterTarget, emitValue } = require('./emitter-target.js');
const { Line, transferListOf } = require('./line.js');

/** @typedef {import('./line.js').Line} Line */

const errors = () => require('../../runtime/errors.js');

/** @type {WeakMap<object, Line>} */
const lines = new WeakMap();

/** @param {any} port */
function lineOf(port) {
  const line = lines.get(port);
  if (line === undefined) throw errors().invalidThis('MessagePort');
  return line;
}

/** @param {string} type @param {unknown} data @param {unknown[]} transferred */
function messageEvent(type, data, transferred = []) {
  const ports = transferred.filter((object) => object instanceof MessagePort);
  const event = new (require('../web/message-event.js').MessageEvent)(type, { data, ports });
  // The constructor takes undefined to mean null.
  return data === undefined ? Object.defineProperty(event, 'data', { value: undefined }) : event;
}

function MessagePort() {
  throw errors().codedError(TypeError, 'ERR_CONSTRUCT_CALL_INVALID', 'Constructor cannot be called');
}
Object.setPrototypeOf(MessagePort, EmitterTarget);
MessagePort.prototype = {
  __proto__: EmitterTarget.prototype,

  /** @param {unknown} value @param {unknown} [transfer] */
  postMessage(value, transfer) {
    if (arguments.length === 0)
      throw errors().codedError(TypeError, 'ERR_MISSING_ARGS', 'Not enough arguments to MessagePort.postMessage');
    const list = transferListOf(transfer);
    if (list?.includes(this)) throw require('../clone/pack.js').dataCloneError('Transfer list contains source port');
    if (lineOf(this).post(value, list)) return;
    require('process').emitWarning('The target port was posted to itself, and the communication channel was lost');
  },
  start() {
    lineOf(this).setDelivering(true);
  },
  /** @this {any} @param {Function} [callback] */
  close(callback) {
    if (typeof callback === 'function') this.once('close', callback);
    lineOf(this).close();
  },
  ref() {
    lineOf(this).setReferenced(true);
  },
  unref() {
    lineOf(this).setReferenced(false);
  },
  hasRef() {
    return lineOf(this).isReferenced && lineOf(this).isOpen();
  },
  /** @param {number} depth @param {any} options @param {Function} inspect */
  [Symbol.for('nodejs.util.inspect.custom')](depth, options, inspect) {
    if (!lines.has(this)) return this;
    const fields = lineOf(this).isOpen() ? { active: true, refed: this.hasRef() } : { active: false };
    return depth < 0 ? '[MessagePort]' : `MessagePort [EventTarget] ${inspect(fields, options)}`;
  },
};
Object.defineProperty(MessagePort.prototype, 'constructor', { value: MessagePort, writable: true, configurable: true });
for (const type of ['message', 'messageerror']) defineEventHandler(MessagePort.prototype, type);

/** @param {Line} line @returns {any} */
function portOn(line) {
  const port = Reflect.construct(EmitterTarget, [], MessagePort);
  lines.set(port, line);
  line.onMessage = (value, transferred) => emitValue(port, 'message', value, messageEvent, transferred);
  line.onError = (error) => emitValue(port, 'messageerror', error, messageEvent);
  line.onClose = () => emitValue(port, 'close', undefined, (type) => new Event(type));
  let isListening = false;
  /** @type {any} */ (registryOf(port)).onChange = (/** @type {string} */ type, /** @type {number} */ count) => {
    if (type === 'message' && count > 0 !== isListening) line.setListening((isListening = count > 0));
  };
  return port;
}

/** @this {any} */
function MessageChannel() {
  if (!new.target) throw errors().codedError(TypeError, 'ERR_CONSTRUCT_CALL_REQUIRED', 'Cannot call constructor without `new`');
  [this.port1, this.port2] = Line.pair().map(portOn);
}

module.exports = {
  MessageChannel,
  MessagePort,
  lineOf,
  lines,
  messageEvent,
  over: (/** @type {object} */ handle) => portOn(new Line(handle)),
  portOn,
};
