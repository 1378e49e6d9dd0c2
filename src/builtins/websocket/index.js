// The WebSocket client. connection.c reads and writes its frames.
'use strict';
const { Buffer } = require('buffer');
const { clearInterval, setImmediate, setInterval } = require('timers');
const { blobOfParts, contentsOf, isBlob } = require('../blob/index.js');
const { joinParts } = require('../blob/parts.js');
const { TOKEN, headerListOf } = require('../fetch/headers.js');
const { URL } = require('../url/url.js');
const { DOMException } = require('../web/dom-exception.js');
const { Event, EventTarget, defineEventHandler, fireEvent } = require('../web/event-target.js');
const { defineInterface, requireArguments, toUsv, viewOf } = require('../web/interface.js');
const { MessageEvent } = require('../web/message-event.js');
const { CloseEvent, ErrorEvent } = require('./events.js');
const { Handshake } = require('./handshake.js');
const native = binding('websocket');
const { WS_TEXT, WS_BINARY, WS_CLOSE, WS_FAILED } = native.constants;

const [CONNECTING, OPEN, CLOSING, CLOSED] = [0, 1, 2, 3];
const NORMAL_CLOSURE = 1000;
const ABNORMAL_CLOSURE = 1006;
const LONGEST_REASON = 123;
const CLOSING_PATIENCE_MS = 30000;

/** @param {string} text */
function socketUrl(text) {
  const url = URL.parse(text);
  if (url === null) throw new DOMException(`Invalid URL: ${text}`, 'SyntaxError');
  url.protocol = url.protocol.replace('http', 'ws');
  if (url.protocol !== 'ws:' && url.protocol !== 'wss:') throw new DOMException('expected a ws: or wss: url', 'SyntaxError');
  if (url.href.includes('#')) throw new DOMException('the url may not have a fragment', 'SyntaxError');
  return url;
}

/** @param {any} given @returns {string[]} */
function protocolsOf(given = []) {
  const protocols = typeof given === 'object' && given?.[Symbol.iterator] ? Array.from(given, String) : [`${given}`];
  const isUnique = new Set(protocols.map((name) => name.toLowerCase())).size === protocols.length;
  if (isUnique && protocols.every((name) => TOKEN.test(name))) return protocols;
  throw new DOMException('Invalid Sec-WebSocket-Protocol value', 'SyntaxError');
}

/** @param {URL} url @param {any} options */
function handshakeFor(url, options) {
  const isDictionary = typeof options === 'object' && !options?.[Symbol.iterator];
  const { protocols, headers, dispatcher } = isDictionary ? (options ?? {}) : /** @type {any} */ ({ protocols: options });
  if (dispatcher) throw require('../../runtime/errors.js').notImplemented("WebSocket's dispatcher option");
  const list = headerListOf(headers);
  if ((url.username || url.password) && list.get('authorization') === null) {
    const credentials = require('querystring').unescapeBuffer(`${url.username}:${url.password}`);
    list.set('authorization', `Basic ${credentials.toString('base64')}`);
  }
  return new Handshake(Object.assign(new URL(url), { username: '', password: '' }).href, protocolsOf(protocols), list);
}

class WebSocket extends EventTarget {
  #url;
  #origin;
  #handshake;
  #readyState = CONNECTING;
  #binaryType = 'blob';
  #agreed = { protocol: '', extensions: '' };
  /** @type {any} */
  #socket;
  /** @type {object | undefined} */
  #connection;
  /** @type {Promise<void> | undefined} What is sent while a Blob is being read waits for it. */
  #backlog;
  #backlogSize = 0;
  /** @type {{ code: number, reason: string } | undefined} */
  #farewell;
  /** @type {Error | undefined} */
  #error;
  /** @type {unknown} */
  #closingTimer;

  /** @param {unknown} url @param {unknown} [protocols] */
  constructor(url, protocols = undefined) {
    super();
    requireArguments(arguments.length, 'url');
    const target = socketUrl(`${url}`);
    this.#url = target.href;
    this.#origin = target.origin;
    this.#handshake = handshakeFor(target, protocols);
    this.#handshake.run().then(
      (outcome) => (this.#readyState === CONNECTING ? this.#open(outcome) : this.#onClosed()),
      (error) => {
        this.#handshake.cancel(error);
        this.#error ??= error;
        this.#onClosed();
      },
    );
  }

  /** @param {Awaited<ReturnType<Handshake['run']>>} outcome */
  #open({ socket, received, protocol, extensions }) {
    this.#socket = socket;
    this.#agreed = { protocol, extensions };
    const connection = (this.#connection = native.open(socket._handle.native, extensions !== '', this.#onEvent.bind(this)));
    this.#readyState = OPEN;
    fireEvent(this, new Event('open'));
    // A program that awaited the event gets its turn before the first message.
    setImmediate(() => native.start(connection, received));
  }

  /** @param {number} event @param {any} data @param {number} code */
  #onEvent(event, data, code) {
    if (event === WS_TEXT || event === WS_BINARY) {
      if (this.#readyState !== OPEN) return;
      const value = event === WS_BINARY && this.#binaryType === 'blob' ? blobOfParts([new Uint8Array(data)]) : data;
      fireEvent(this, new MessageEvent('message', { data: value, origin: this.#origin }));
    } else if (event === WS_CLOSE) {
      this.#farewell = { code, reason: data };
      this.#readyState = CLOSING;
      this.#awaitHangUp();
    } else if (event === WS_FAILED) {
      this.#error = new TypeError(data);
      this.#readyState = CLOSING;
    } else {
      this.#onClosed();
    }
  }

  #awaitHangUp() {
    if (this.#closingTimer !== undefined) return;
    let unsent = this.bufferedAmount;
    // What was sent before closing has as long as it needs, so long as it moves.
    const check = () => (this.bufferedAmount < unsent ? (unsent = this.bufferedAmount) : this.#socket.destroy());
    this.#closingTimer = setInterval(check, CLOSING_PATIENCE_MS).unref();
  }

  #onClosed() {
    clearInterval(this.#closingTimer);
    this.#readyState = CLOSED;
    const wasClean = this.#farewell !== undefined;
    if (!wasClean) {
      const error = this.#error ?? new TypeError('The connection closed without a closing handshake');
      fireEvent(this, new ErrorEvent('error', { error, message: error.message }));
    }
    fireEvent(this, new CloseEvent('close', { wasClean, code: ABNORMAL_CLOSURE, ...this.#farewell }));
  }

  /** @param {number} size @param {() => unknown} step */
  #afterBacklog(size, step) {
    this.#backlogSize += size;
    const settle = () => {
      this.#backlogSize -= size;
      if (this.#backlog === backlog) this.#backlog = undefined;
    };
    const backlog = (this.#backlog = Promise.resolve(this.#backlog)
      .then(step)
      .catch((error) => {
        this.#error ??= error;
        this.#socket.destroy();
      })
      .then(settle));
  }

  /** @param {unknown} data */
  send(data) {
    requireArguments(arguments.length, 'data');
    const message = isBlob(data) ? data : (viewOf(data) ?? `${data}`);
    if (this.#readyState === CONNECTING) throw new DOMException('Sent before connected.', 'InvalidStateError');
    if (this.#readyState !== OPEN) return;
    if (isBlob(message)) {
      const { parts, size } = contentsOf(message);
      this.#afterBacklog(size, async () => native.send(this.#connection, await joinParts(parts)));
    } else if (this.#backlog === undefined) {
      native.send(this.#connection, message);
    } else {
      const copy = message.slice();
      this.#afterBacklog(Buffer.byteLength(copy), () => native.send(this.#connection, copy));
    }
  }

  /** @param {unknown} [code] @param {unknown} [reason] */
  close(code = undefined, reason = '') {
    const text = toUsv(reason);
    const number = code === undefined ? (text === '' ? undefined : NORMAL_CLOSURE) : Math.round(Number(code));
    if (number !== undefined && number !== NORMAL_CLOSURE && !(number >= 3000 && number <= 4999)) {
      throw new DOMException('invalid code', 'InvalidAccessError');
    }
    if (Buffer.byteLength(text) > LONGEST_REASON) {
      throw new DOMException(
        `Reason must be at most ${LONGEST_REASON} bytes; received ${Buffer.byteLength(text)}`,
        'SyntaxError',
      );
    }
    const state = this.#readyState;
    if (state >= CLOSING) return;
    this.#readyState = CLOSING;
    if (state === CONNECTING)
      return this.#handshake.cancel((this.#error = new TypeError('Connection was closed before it was established.')));
    const sendClose = () => {
      native.close(this.#connection, number, text);
      if (this.#readyState === CLOSING) this.#awaitHangUp();
    };
    if (this.#backlog === undefined) sendClose();
    else this.#afterBacklog(0, sendClose);
  }

  get url() {
    return this.#url;
  }

  get readyState() {
    return this.#readyState;
  }

  get bufferedAmount() {
    return this.#backlogSize + (this.#socket?._handle?.writeQueueSize ?? 0);
  }

  get protocol() {
    return this.#agreed.protocol;
  }

  get extensions() {
    return this.#agreed.extensions;
  }

  get binaryType() {
    return this.#binaryType;
  }
  set binaryType(type) {
    if (type === 'blob' || type === 'arraybuffer') this.#binaryType = type;
  }
}

for (const type of ['open', 'error', 'close', 'message']) defineEventHandler(WebSocket.prototype, type);
defineInterface(WebSocket, { CONNECTING, OPEN, CLOSING, CLOSED });

module.exports = { CloseEvent, ErrorEvent, WebSocket };
