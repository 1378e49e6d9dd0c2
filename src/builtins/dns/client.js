// One Resolver's settings and open queries.
'use strict';
const { codedError, invalidArgValue } = require('../../runtime/errors.js');
const { validateArray, validateInt32, validateString, validateUint32 } = require('../../runtime/validate.js');
const { isIP, validatePort } = require('../net/ip.js');
const { codeOfStatus, codes } = require('./errors.js');

// c-ares loads with the first query, which most programs that require node:dns never make.
const native = () => binding('dns_channel');

const DNS_PORT = 53;

/** @typedef {[address: string, port: number]} Server */

/** @param {string} text An address, "address:port", or either with the address in brackets. @returns {Server} */
function parseServer(text) {
  if (isIP(text)) return [text, DNS_PORT];
  const [, inBrackets, bare, port = DNS_PORT] = /^(?:\[([^[\]]+)\]|([^:]+))(?::(\d+))?$/.exec(text) ?? [];
  const address = inBrackets ?? bare;
  if (!address || !isIP(address)) throw codedError(TypeError, 'ERR_INVALID_IP_ADDRESS', `Invalid IP address: ${text}`);
  return [address, validatePort(port) || DNS_PORT];
}

/** @param {Server} server */
const withPort = ([address, port]) => (address.includes(':') ? `[${address}]:${port}` : `${address}:${port}`);

class Client {
  /** @type {Server[] | undefined} The system's, unless set. */
  #servers;
  /** @type {(string | undefined)[]} */
  #localAddresses = [];
  /** @type {{ channel: object, open: number } | undefined} */
  #active;
  #timeout;
  #channelTries;
  #rounds;

  /** @param {any} [options] */
  constructor(options) {
    const { timeout = -1, tries = 4, maxTimeout = 0 } = { ...options };
    validateInt32(timeout, 'options.timeout', -1);
    validateInt32(tries, 'options.tries', 1);
    validateUint32(maxTimeout, 'options.maxTimeout');
    // c-ares doubles the wait on each try, and has no cap for it. With a cap, each try is a query of its own.
    const isCapped = maxTimeout > 0 && maxTimeout < 2 ** 31;
    this.#timeout = isCapped && (timeout < 0 || timeout > maxTimeout) ? maxTimeout : timeout;
    this.#channelTries = isCapped ? 1 : tries;
    this.#rounds = isCapped ? tries : 1;
  }

  getServers() {
    /** @type {Server[]} */
    const servers = this.#servers ?? native().systemServers();
    return servers.map((server) => (server[1] === DNS_PORT || server[1] === 0 ? server[0] : withPort(server)));
  }

  /** @param {string[]} servers */
  setServers(servers) {
    validateArray(servers, 'servers');
    /** @type {Server[]} */
    const parsed = [];
    servers.forEach((server, i) => {
      validateString(server, `servers[${i}]`);
      parsed.push(parseServer(server));
    });
    if (this.#active) {
      const message = `c-ares failed to set servers: "There are pending queries." [${require('util').inspect(servers)}]`;
      throw codedError(Error, 'ERR_DNS_SET_SERVERS_FAILED', message);
    }
    this.#servers = parsed;
  }

  /** @param {string} ipv4 @param {string} [ipv6] They may come in either order. */
  setLocalAddress(ipv4, ipv6) {
    validateString(ipv4, 'ipv4');
    if (!isIP(ipv4)) throw invalidArgValue('ipv4', ipv4, 'must be an IP address');
    if (ipv6 !== undefined) {
      validateString(ipv6, 'ipv6');
      if (!isIP(ipv6) || isIP(ipv6) === isIP(ipv4))
        throw invalidArgValue('ipv6', ipv6, 'must be an address of the other family');
    }
    this.#localAddresses = [ipv4, ipv6];
  }

  cancel() {
    if (this.#active) native().close(this.#active.channel);
    this.#active = undefined;
  }

  #open() {
    const servers = this.#servers?.map(([address, port]) => withPort([address.replace(/%.*/, ''), port])).join();
    return { channel: native().open(this.#timeout, this.#channelTries, servers, ...this.#localAddresses), open: 0 };
  }

  /**
   * @param {string} name
   * @param {number | undefined} type Undefined asks for the names of an address.
   * @param {(code: string | undefined, answers: import('./records.js').Answer[]) => void} callback
   */
  ask(name, type, callback, rounds = this.#rounds) {
    const active = (this.#active ??= this.#open());
    /** @param {number} status @param {import('./records.js').Answer[]} answers */
    const onAnswer = (status, answers) => {
      const code = status === 0 ? undefined : codeOfStatus(status);
      const isCurrent = active === this.#active;
      const asksAgain = code === codes.TIMEOUT && rounds > 1 && isCurrent;
      if (asksAgain) this.ask(name, type, callback, rounds - 1);
      if (--active.open === 0 && isCurrent) this.cancel();
      if (!asksAgain) callback(code, answers);
    };
    if (type === undefined) native().askReverse(active.channel, name, onAnswer);
    else native().ask(active.channel, name, type, onAnswer);
    active.open++;
  }
}

module.exports = { Client };
