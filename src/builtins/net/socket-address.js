'use strict';
const { validateObject, validateString, validateUint32 } = require('../../runtime/validate.js');
const { isIP, validatePort } = require('./ip.js');
const { errors } = require('./support.js');
const { normalize } = binding('ip');

class SocketAddress {
  #fields;

  /** @param {any} options */
  constructor(options = {}) {
    validateObject(options, 'options');
    const { family: given = 'ipv4', port = 0, flowlabel = 0 } = options;
    const family = typeof given === 'string' ? given.toLowerCase() : given;
    if (family !== 'ipv4' && family !== 'ipv6') throw errors().invalidArgValue('options.family', given);
    const { address = family === 'ipv4' ? '127.0.0.1' : '::' } = options;
    validateString(address, 'options.address');
    validateUint32(flowlabel, 'options.flowlabel');
    this.#fields = { address: normalize(address), port: validatePort(port, 'options.port'), family, flowlabel };
    if (`ipv${isIP(address)}` !== family)
      throw Object.assign(new Error('Invalid socket address'), { code: 'ERR_INVALID_ADDRESS' });
  }

  /** @param {any} value @returns {value is SocketAddress} */
  static isSocketAddress(value) {
    return Object(value) === value && #fields in value;
  }

  /** @param {string} input */
  static parse(input) {
    validateString(input, 'input');
    const url = require('url').URL.parse(`http://${input}`);
    if (!url) return undefined;
    const address = url.hostname.replace(/^\[|\]$/g, '');
    const port = Number(url.port || (/:0*80$/.test(input) ? 80 : 0));
    return isIP(address) ? new SocketAddress({ address, port, family: `ipv${isIP(address)}` }) : undefined;
  }

  /** @returns {string} */
  get address() {
    return this.#fields.address;
  }

  get port() {
    return this.#fields.port;
  }

  /** @returns {string} */
  get family() {
    return this.#fields.family;
  }

  get flowlabel() {
    return this.#fields.flowlabel;
  }

  toJSON() {
    return { ...this.#fields };
  }

  /** @param {number} depth @param {object} options @param {Function} inspect */
  [Symbol.for('nodejs.util.inspect.custom')](depth, options, inspect) {
    return depth < 0 ? this : `SocketAddress ${inspect(this.#fields, options)}`;
  }
}

module.exports = { SocketAddress };
