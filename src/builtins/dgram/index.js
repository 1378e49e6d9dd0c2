'use strict';
const { EventEmitter, errorMonitor } = require('events');
const { nextTick } = require('../../runtime/dispatch.js');
const { validateNumber, validateObject, validateString } = require('../../runtime/validate.js');
const { outOfBounds } = require('../buffer/checks.js');
const { Buffer, bufferOfView, fromString } = require('../buffer/create.js');
const { UTF8 } = require('../buffer/encodings.js');
const { isIP, validatePort } = require('../net/ip.js');
const { defineMembers, errors, inherit, netError, syscallError, watchedChannel } = require('../net/support.js');
const { Port, kPort } = require('./port.js');
const native = binding('udp');

const socketChannel = watchedChannel('udp.socket');
const DATA_TYPES = 'string|Buffer|TypedArray|DataView';

/** @this {any} @param {any} type A type, or options. @param {Function} [listener] */
function Socket(type, listener) {
  EventEmitter.call(this);
  const options = type !== null && typeof type === 'object' ? type : { type };
  this.type = options.type;
  this[kPort] = new Port(this, options);
  if (typeof listener === 'function') this.on('message', listener);
  socketChannel()?.publish({ socket: this });
}
inherit(Socket, EventEmitter);

/** @param {any} socket @returns {InstanceType<typeof Port>} */
function portOf(socket) {
  socket[kPort].openHandle();
  return socket[kPort];
}

/** @param {any} socket */
function unboundPortOf(socket) {
  if (portOf(socket).bindState !== 'unbound') throw netError('ERR_SOCKET_ALREADY_BOUND', 'Socket is already bound');
  return portOf(socket);
}

const alreadyConnected = () => netError('ERR_SOCKET_DGRAM_IS_CONNECTED', 'Already connected');

/** @param {any} socket */
function connectedPortOf(socket) {
  if (portOf(socket).connectState !== 'connected') throw netError('ERR_SOCKET_DGRAM_NOT_CONNECTED', 'Not connected');
  return portOf(socket);
}

/** @param {InstanceType<typeof Port>} port @param {boolean} remote */
function addressOf({ handle }, remote) {
  const address = native.address(handle, remote);
  if (typeof address === 'number') throw syscallError(address, remote ? 'getpeername' : 'getsockname');
  return { address, family: `IPv${native.slots[1]}`, port: native.slots[0] };
}

/** @param {any} address */
function checkedIp(address) {
  validateString(address, 'address');
  if (!isIP(address)) throw errors().invalidArgValue('address', address, 'must be a numeric IP address');
  return address;
}

/** @param {unknown} value @returns {value is string | ArrayBufferView} */
const isData = (value) => typeof value === 'string' || ArrayBuffer.isView(value);

/** @param {string | ArrayBufferView} data */
const toBuffer = (data) => (typeof data === 'string' ? fromString(data, UTF8) : bufferOfView(data));

/** @param {unknown} message @param {number} offset @param {number} length */
function partOf(message, offset, length) {
  if (!isData(message)) throw errors().invalidArgType('buffer', DATA_TYPES, message);
  const whole = toBuffer(message);
  if (offset >>> 0 > whole.length) throw outOfBounds('offset');
  if ((offset >>> 0) + (length >>> 0) > whole.length) throw outOfBounds('length');
  return whole.subarray(offset >>> 0, (offset >>> 0) + (length >>> 0));
}

/** @param {unknown} message @returns {string | ArrayBufferView} */
function datagramOf(message) {
  if (isData(message)) return message;
  if (!Array.isArray(message)) throw errors().invalidArgType('buffer', DATA_TYPES, message);
  if (!message.every(isData)) throw errors().invalidArgType('buffer list arguments', DATA_TYPES, message);
  return /** @type {any} */ (Buffer).concat(message.map(toBuffer));
}

/** @param {any} socket @param {Function} callback Dropped if the bind fails. */
function onceListening(socket, callback) {
  const forget = () => socket.off('listening', onListening).off(errorMonitor, forget);
  const onListening = () => callback.call(forget());
  socket.on('listening', onListening).on(errorMonitor, forget);
}

defineMembers(Socket.prototype, {
  ...require('./socket-options.js'),

  /** Takes (port, address) or (options), each optional, and a callback. @param {any[]} args */
  bind(...args) {
    const port = unboundPortOf(this);
    const callback = typeof args.at(-1) === 'function' ? args.pop() : undefined;
    const options = args[0] !== null && typeof args[0] === 'object' ? args[0] : { port: args[0], address: args[1] };
    const number = validatePort(options.port || 0);
    if (callback) onceListening(this, callback);
    if (Number.isInteger(options.fd) && options.fd > 0) port.adopt(options.fd);
    else port.bind(options.address || port.anyAddress, number, options.exclusive);
    return this;
  },

  /** @param {any} options */
  bindSync(options = {}) {
    const port = unboundPortOf(this);
    validateObject(options, 'options');
    const error = port.bindNow(checkedIp(options.address || port.anyAddress), validatePort(options.port ?? 0));
    if (error) throw error;
    nextTick(() => port.announceListening());
    return this.address();
  },

  /** @param {number} number @param {any} [address] @param {Function} [callback] */
  connect(number, address = '', callback = undefined) {
    number = validatePort(number, 'Port', false);
    if (typeof address === 'function') [address, callback] = ['', address];
    validateString(address, 'address');
    const port = portOf(this);
    if (port.connectState !== 'disconnected') throw alreadyConnected();
    port.connect(address || port.loopback, number, callback);
  },

  /** @param {number} number @param {string} [address] */
  connectSync(number, address) {
    const port = portOf(this);
    number = validatePort(number, 'Port', false);
    const ip = checkedIp(address || port.loopback);
    if (port.connectState !== 'disconnected') throw alreadyConnected();
    if (port.bindState !== 'bound') this.bindSync();
    const error = port.connectNow(ip, number);
    if (error) throw error;
  },

  disconnect() {
    const port = connectedPortOf(this);
    const status = native.connect(port.handle, undefined, undefined);
    if (status < 0) throw syscallError(status, 'connect');
    port.connectState = 'disconnected';
  },

  /** Takes (offset, length) and (port, address), each optional, and a callback. @param {unknown} message @param {any[]} args */
  send(message, ...args) {
    const isConnected = this[kPort].connectState === 'connected';
    const hasRange = isConnected ? typeof args[1] === 'number' : Boolean(args[3] || (args[2] && typeof args[2] !== 'function'));
    const data = hasRange ? partOf(message, args[0], args[1]) : datagramOf(message);
    const rest = hasRange ? args.slice(2) : args;
    const callback = rest.find((value) => typeof value === 'function');
    const [number, address] = rest.map((value) => (value === callback ? undefined : value));
    if (isConnected) {
      if (number || address) throw alreadyConnected();
      return portOf(this).send(data, undefined, undefined, callback);
    }
    const checkedNumber = validatePort(number, 'Port', false);
    if (address !== undefined && address !== null) validateString(address, 'address');
    portOf(this).send(data, address || this[kPort].loopback, checkedNumber, callback);
  },

  /** @type {(message: unknown, offset: number, length: number, port: number, address: string, callback?: Function) => void} */
  sendto(message, offset, length, port, address, callback) {
    for (const [name, value] of Object.entries({ offset, length, port })) validateNumber(value, name);
    validateString(address, 'address');
    this.send(message, offset, length, port, address, callback);
  },

  /** @param {unknown} [callback] */
  close(callback) {
    if (typeof callback === 'function') this.on('close', callback);
    this[kPort].close();
    return this;
  },

  async [Symbol.asyncDispose]() {
    if (this[kPort].handle) await new Promise((resolve) => this.close(resolve));
  },

  address() {
    return addressOf(portOf(this), false);
  },

  remoteAddress() {
    return addressOf(connectedPortOf(this), true);
  },

  ref() {
    if (this[kPort].handle) native.setReferenced(this[kPort].handle, true);
    return this;
  },

  unref() {
    if (this[kPort].handle) native.setReferenced(this[kPort].handle, false);
    return this;
  },
});

/** @param {unknown} type @param {Function} [listener] */
const createSocket = (type, listener) => new /** @type {any} */ (Socket)(type, listener);

module.exports = { Socket, createSocket };
