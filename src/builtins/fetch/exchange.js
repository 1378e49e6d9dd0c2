// One request and its response: the JS half of exchange.h.
'use strict';
const { decodeText } = require('../blob/parts.js');
const { fieldsOf, lengthOf } = require('./fields.js');
const { HeaderList } = require('./headers.js');
const { responseState } = require('./response.js');
const native = binding('fetch');
const { NO_BODY, UNKNOWN_LENGTH, NEWS_MORE, NEWS_FAILED, NEWS_DRAINED, WANT_PIECE, WANT_BYTES, WANT_TEXT } = native.constants;
const { EXCHANGE_CLOSES, EXCHANGE_UPGRADES, EXCHANGE_SENDING } = native.constants;

/** @typedef {import('./request.js').RequestState} RequestState */
/** @typedef {import('./response.js').ResponseState} ResponseState */
/** @typedef {{ resolve(value: any): void, reject(error: unknown): void }} Waiter */

const causes = () => require('./causes.js');

class Exchange {
  #request;
  /** @type {object | undefined} */
  #handle;
  /** @type {any} The connection, while it is being opened, and after an upgrade. */
  socket;
  /** @type {Waiter | undefined} For the head, and then for the body. */
  #waiter;
  #hasHead = false;
  hasEnded = false;
  /** @type {ArrayBuffer | undefined} The end of the body, until it is asked for. */
  #rest;
  /** @type {{ error: unknown } | undefined} */
  #failure;
  /** @type {import('./body.js').ByteSource | undefined} */
  #upload;
  /** @type {(() => void) | undefined} */
  #onDrained;
  /** @type {(() => void) | undefined} */
  #onAbort;
  /** @type {WeakRef<{ error(reason: unknown): void }> | undefined} The controller of the body's stream. */
  controller;

  /** @param {RequestState} request */
  constructor(request) {
    this.#request = request;
  }

  /** @param {string} [upgrade] A protocol to switch to. @returns {Promise<ResponseState>} With no body. */
  start(upgrade) {
    return new Promise((resolve, reject) => {
      this.#waiter = { resolve, reject };
      const { signal } = this.#request;
      signal?.addEventListener('abort', (this.#onAbort = () => this.cancel(signal.reason)));
      try {
        this.#send(upgrade);
      } catch (error) {
        this.#fail(error);
      }
    });
  }

  /** @param {string} [upgrade] */
  #send(upgrade) {
    const { url, method, body, list } = this.#request;
    const content = body?.content;
    const whole = Array.isArray(content)
      ? content.length === 1 && content[0] instanceof Uint8Array
        ? content[0]
        : undefined
      : content;
    const isStreamed = body !== null && whole === undefined;
    const length = lengthOf(this.#request) ?? (isStreamed ? UNKNOWN_LENGTH : /^(POST|PUT|PATCH)$/.test(method) ? 0 : NO_BODY);
    const closes = list.get('connection')?.toLowerCase() === 'close';
    const connection = upgrade ? `upgrade\r\nupgrade: ${upgrade}` : closes ? 'close' : 'keep-alive';
    const fields = `connection: ${connection}\r\n${fieldsOf(this.#request)}`;
    const flags = (upgrade ? EXCHANGE_UPGRADES : 0) | (closes ? EXCHANGE_CLOSES : 0) | (isStreamed ? EXCHANGE_SENDING : 0);
    if (isStreamed) this.#upload = body.replay().open();

    /** @param {object} [stream] */
    const sendOn = (stream) => {
      this.#handle = native.send(url.href, method, fields, whole, length, flags, this.#onNews.bind(this), stream);
      if (this.#handle !== undefined && isStreamed) this.#pump(length).catch((error) => this.#fail(error));
      return this.#handle !== undefined;
    };
    if (!upgrade && sendOn()) return;
    const socket = (this.socket = require('./dial.js').dial(url, (error) => {
      if (!upgrade) this.socket = undefined;
      if (error) this.#fail(error);
      else sendOn(socket._handle.native);
    }));
  }

  /** @param {number} length */
  async #pump(length) {
    let sent = 0;
    for (let piece; (piece = await this.#upload?.read());) {
      sent += piece.length;
      if (length >= 0 && sent > length) throw causes().lengthMismatch();
      if (piece.length === 0 || native.write(this.#handle, piece)) continue;
      await new Promise((resolve) => (this.#onDrained = () => resolve(undefined)));
    }
    if (sent < length) throw causes().lengthMismatch();
    this.#upload = undefined;
    native.write(this.#handle, '');
  }

  /** @param {number} news @param {any} data @param {number} [status] @param {string} [reason] @param {string} [fields] */
  #onNews(news, data, status, reason = 'OK', fields) {
    if (news === NEWS_DRAINED) return this.#onDrained?.();
    if (status !== undefined) {
      this.#hasHead = true;
      this.#takeWaiter()?.resolve(responseState(status, reason, new HeaderList(fields)));
    }
    if (news === NEWS_FAILED) return this.#fail(Array.isArray(data) ? causes().causeOf(data[0], data[1], data[2]) : data);
    if (news !== NEWS_MORE) this.#finish(undefined);
    if (this.#waiter !== undefined) this.#takeWaiter()?.resolve(data);
    else this.#rest = data;
  }

  #takeWaiter() {
    const waiter = this.#waiter;
    this.#waiter = undefined;
    return waiter;
  }

  /** @param {unknown} reason */
  #finish(reason) {
    this.hasEnded = true;
    this.#upload?.cancel?.(reason);
    this.#upload = undefined;
    if (this.#onAbort !== undefined) this.#request.signal.removeEventListener('abort', this.#onAbort);
  }

  /** @param {unknown} cause */
  #fail(cause) {
    this.cancel(this.#hasHead ? new TypeError('terminated', { cause }) : causes().fetchFailed(cause));
  }

  /** Whoever waits, or asks later, gets `error`. @param {unknown} [error] */
  cancel(error) {
    if (this.hasEnded) return;
    this.#failure = { error };
    this.socket?.destroy(new Error('The request was cancelled'));
    native.cancel(this.#handle);
    this.#finish(error);
    this.#takeWaiter()?.reject(error);
    this.controller?.deref()?.error(error);
  }

  /** @param {number} want @returns {any} What C gives for it, or a promise of that. */
  ask(want) {
    const { signal } = this.#request;
    if (this.#failure !== undefined) throw this.#failure.error;
    if (signal?.aborted) throw signal.reason;
    if (this.hasEnded) {
      const rest = this.#rest;
      this.#rest = undefined;
      return want === WANT_TEXT ? decodeText(rest ?? new ArrayBuffer(0)) : rest;
    }
    return new Promise((resolve, reject) => {
      this.#waiter = { resolve, reject };
      native.ask(this.#handle, want);
    });
  }
}

/** @type {FinalizationRegistry<Exchange>} */
const abandoned = new FinalizationRegistry((exchange) => exchange.cancel());

/** What reads a response's body. Once neither the Response nor its stream can reach this, the connection is closed. */
class Download {
  #exchange;

  /** @param {Exchange} exchange */
  constructor(exchange) {
    this.#exchange = exchange;
    if (!exchange.hasEnded) abandoned.register(this, exchange, this);
  }

  /** A program that waits for data may hold nothing but the promise. @param {number} want */
  async #await(want) {
    abandoned.unregister(this);
    const data = await this.#exchange.ask(want);
    if (!this.#exchange.hasEnded) abandoned.register(this, this.#exchange, this);
    return data;
  }

  /** @param {{ error(reason: unknown): void }} controller */
  start(controller) {
    if (!this.#exchange.hasEnded) this.#exchange.controller = new WeakRef(controller);
  }

  async read() {
    const piece = await this.#await(WANT_PIECE);
    return piece && new Uint8Array(piece);
  }

  /** @param {boolean} asText */
  readAll(asText) {
    const want = asText ? WANT_TEXT : WANT_BYTES;
    return this.#exchange.hasEnded ? this.#exchange.ask(want) : this.#await(want);
  }

  /** @param {unknown} [reason] */
  cancel(reason) {
    this.#exchange.cancel(reason);
  }
}

module.exports = { Download, Exchange };
