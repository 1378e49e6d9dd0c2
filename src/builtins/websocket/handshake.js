// The opening handshake (RFC 6455, section 4.1).
'use strict';
const { Exchange } = require('../fetch/exchange.js');
const { requestStateOf } = require('../fetch/request.js');
const { WANT_BYTES } = binding('fetch').constants;

const ACCEPT_SUFFIX = '258EAFA5-E914-47DA-95CA-C5AB0DC85B11';

/** @param {import('../fetch/response.js').ResponseState} response @param {string} key @param {string[]} protocols */
function faultIn({ status, list }, key, protocols) {
  if (status !== 101) return `Expected status code 101, but received ${status}.`;
  if (list.get('upgrade')?.toLowerCase() !== 'websocket') return 'Server did not set Upgrade header to "websocket".';
  if (!/(^|,)\s*upgrade\s*(,|$)/i.test(list.get('connection') ?? ''))
    return 'Server did not set Connection header to "upgrade".';
  const accept = require('crypto').createHash('sha1').update(`${key}${ACCEPT_SUFFIX}`).digest('base64');
  if (list.get('sec-websocket-accept') !== accept) return 'Incorrect hash received in Sec-WebSocket-Accept header.';
  const extensions = list.get('sec-websocket-extensions');
  if (extensions !== null && !/^permessage-deflate\s*(;[^,]*)?$/.test(extensions))
    return 'Server chose an extension that was not offered.';
  const protocol = list.get('sec-websocket-protocol');
  const isOffered = protocol === null ? protocols.length === 0 : protocols.includes(protocol);
  return isOffered ? undefined : 'Server did not choose one of the protocols that were offered.';
}

class Handshake {
  #exchange;
  #key = require('crypto').randomBytes(16).toString('base64');
  #protocols;

  /** @param {string} href @param {string[]} protocols @param {import('../fetch/headers.js').HeaderList} list */
  constructor(href, protocols, list) {
    const request = requestStateOf(href.replace('ws', 'http'), { cache: 'no-store' });
    request.list = list;
    request.options = { ...request.options, mode: 'websocket' };
    list.set('sec-websocket-key', this.#key);
    list.set('sec-websocket-version', '13');
    if (protocols.length > 0) list.set('sec-websocket-protocol', protocols.join(', '));
    list.set('sec-websocket-extensions', 'permessage-deflate; client_max_window_bits');
    this.#exchange = new Exchange(request);
    this.#protocols = protocols;
  }

  /** @returns The connection, what came in on it behind the response, and what was agreed. */
  async run() {
    const exchange = this.#exchange;
    const response = await exchange.start('websocket');
    const fault = faultIn(response, this.#key, this.#protocols);
    if (fault !== undefined) throw new TypeError(fault);
    return {
      socket: exchange.socket,
      received: exchange.ask(WANT_BYTES),
      protocol: response.list.get('sec-websocket-protocol') ?? '',
      extensions: response.list.get('sec-websocket-extensions') ?? '',
    };
  }

  /** @param {Error} reason */
  cancel(reason) {
    this.#exchange.cancel(reason);
    this.#exchange.socket?.destroy();
  }
}

module.exports = { Handshake };
