'use strict';
const { validateInt32, validateString } = require('../../runtime/validate.js');
const { SocketAddress } = require('./socket-address.js');
const { errors } = require('./support.js');
const { parse } = binding('ip');

const parsed = new DataView(new ArrayBuffer(16));
const RULE = /^(Address|Range|Subnet): (IPv[46]) ([^-/]+)(?:[-/](.+))?$/;

/** @param {string} address @returns {bigint} Its place among IPv6 addresses, where those of IPv4 are mapped. */
function toNumber(address) {
  parse(address, parsed);
  return (parsed.getBigUint64(0) << 64n) | parsed.getBigUint64(8);
}

/** @param {any} address @param {any} family @param {string} name @returns {SocketAddress} */
function toSocketAddress(address, family, name) {
  if (SocketAddress.isSocketAddress(address)) return address;
  validateString(address, name);
  validateString(family, 'family');
  return new SocketAddress({ address, family });
}

/** @param {SocketAddress} socketAddress */
const describe = ({ family, address }) => `IPv${family.at(-1)} ${address}`;

class BlockList {
  /** @type {{ first: bigint, last: bigint, text: string }[]} */
  #ranges = [];

  /** @param {any} value */
  static isBlockList(value) {
    return Object(value) === value && #ranges in value;
  }

  /** @param {string | SocketAddress} address */
  addAddress(address, family = 'ipv4') {
    const only = toSocketAddress(address, family, 'address');
    const number = toNumber(only.address);
    this.#ranges.push({ first: number, last: number, text: `Address: ${describe(only)}` });
  }

  /** @param {string | SocketAddress} start @param {string | SocketAddress} end */
  addRange(start, end, family = 'ipv4') {
    const from = toSocketAddress(start, family, 'start');
    const to = toSocketAddress(end, family, 'end');
    const [first, last] = [toNumber(from.address), toNumber(to.address)];
    if (first > last) throw errors().invalidArgValue('start', from, 'must come before end');
    this.#ranges.push({ first, last, text: `Range: ${describe(from)}-${to.address}` });
  }

  /** @param {string | SocketAddress} network @param {number} prefix */
  addSubnet(network, prefix, family = 'ipv4') {
    const base = toSocketAddress(network, family, 'network');
    const bits = base.family === 'ipv4' ? 32 : 128;
    validateInt32(prefix, 'prefix', 0, bits);
    const hosts = (1n << BigInt(bits - prefix)) - 1n;
    const first = toNumber(base.address) & ~hosts;
    this.#ranges.push({ first, last: first | hosts, text: `Subnet: ${describe(base)}/${prefix}` });
  }

  /** @param {string | SocketAddress} address */
  check(address, family = 'ipv4') {
    if (!SocketAddress.isSocketAddress(address)) {
      validateString(address, 'address');
      validateString(family, 'family');
      if (`ipv${parse(address)}` !== family.toLowerCase()) return false;
    }
    const number = toNumber(typeof address === 'string' ? address : address.address);
    return this.#ranges.some(({ first, last }) => number >= first && number <= last);
  }

  get rules() {
    return this.#ranges.map(({ text }) => text).reverse();
  }

  toJSON() {
    return this.rules;
  }

  /** @param {string | string[]} data */
  fromJSON(data) {
    const rules = typeof data === 'string' ? JSON.parse(data) : data;
    if (!Array.isArray(rules) || rules.some((rule) => typeof rule !== 'string')) {
      throw errors().invalidArgType('data', ['string', 'string[]'], data);
    }
    for (const rule of rules) {
      const [, kind, family, address, more] = RULE.exec(rule) ?? [];
      if (kind === 'Address') this.addAddress(address, family);
      else if (kind === 'Range') this.addRange(address, more, family);
      else if (kind === 'Subnet') this.addSubnet(address, Number(more), family);
    }
  }

  /** @param {number} depth @param {object} options @param {Function} inspect */
  [Symbol.for('nodejs.util.inspect.custom')](depth, options, inspect) {
    return depth < 0 ? this : `BlockList ${inspect({ rules: this.rules }, options)}`;
  }
}

module.exports = { BlockList };
