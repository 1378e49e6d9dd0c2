'use strict';
const { defineInspection, defineInterface, requireArguments } = require('../web/interface.js');
const { Body, bodyOf } = require('./body.js');
const { HeaderList, Headers, headerListOf, toByteString } = require('./headers.js');
const { defineBodyMembers, parseUrl, setBody, toDictionary } = require('./message.js');

/**
 * @typedef {import('./message.js').Message & {
 *   status: number, statusText: string, type: string, url: string, redirected: boolean
 * }} ResponseState
 */

/** @param {number} status */
const isRedirect = (status) => status === 301 || status === 302 || status === 303 || status === 307 || status === 308;

/** @param {number} status */
const isBodiless = (status) => status === 101 || status === 204 || status === 205 || status === 304;

/** @param {number} status @param {string} statusText @param {HeaderList} list @returns {ResponseState} */
function responseState(status, statusText, list) {
  return { list, body: null, status, statusText, type: 'default', url: '', redirected: false };
}

/** @param {Body | null} body @param {unknown} init */
function stateOfArguments(body, init) {
  const { status: number = 200, statusText = '', headers } = toDictionary(init, 'Response');
  const status = number & 0xffff;
  if (status < 200 || status > 599) throw new RangeError('init["status"] must be in the range of 200 to 599, inclusive.');
  const reason = toByteString(statusText);
  if (/[^\t -~\x80-\xff]/.test(reason)) throw new TypeError('Invalid statusText');
  const state = responseState(status, reason, headerListOf(headers));
  if (body === null) return state;
  if (isBodiless(status)) throw new TypeError(`Response constructor: Invalid response status code ${status}`);
  setBody(state, body);
  return state;
}

const READY_MADE = Symbol('the first argument when the second is the state');

/** @param {ResponseState} state */
const responseOf = (state) => new Response(READY_MADE, state);

class Response {
  /** @type {ResponseState} */
  #state;
  /** @type {Headers | undefined} */
  #headers;

  static {
    defineBodyMembers(Response, (response) => response.#state);
  }

  /** @param {unknown} [body] @param {any} [init] */
  constructor(body = null, init = undefined) {
    this.#state = body === READY_MADE ? init : stateOfArguments(body === null ? null : bodyOf(body), init);
  }

  static error() {
    const state = responseState(0, '', new HeaderList());
    state.list.isImmutable = true;
    state.type = 'error';
    return responseOf(state);
  }

  /** @param {unknown} data @param {unknown} [init] */
  static json(data, init = undefined) {
    const content = JSON.stringify(data);
    if (content === undefined) throw new TypeError('Value is not JSON serializable');
    return responseOf(stateOfArguments(new Body({ content, type: 'application/json' }), init));
  }

  /** @param {unknown} url @param {number} [status] */
  static redirect(url, status = 302) {
    requireArguments(arguments.length, 'url');
    const { href } = parseUrl(`${url}`);
    const state = responseState(status & 0xffff, '', new HeaderList(`location\n${href}\n`));
    if (!isRedirect(state.status)) throw new RangeError(`Invalid status code ${state.status}`);
    state.list.isImmutable = true;
    return responseOf(state);
  }

  get type() {
    return this.#state.type;
  }

  get url() {
    return this.#state.url.split('#', 1)[0];
  }

  get redirected() {
    return this.#state.redirected;
  }

  get status() {
    return this.#state.status;
  }

  get ok() {
    return this.#state.status >= 200 && this.#state.status <= 299;
  }

  get statusText() {
    return this.#state.statusText;
  }

  get headers() {
    return (this.#headers ??= new Headers(this.#state.list));
  }

  clone() {
    const state = this.#state;
    if (state.body?.isUnusable) throw new TypeError('Response.clone: Body has already been consumed.');
    const list = state.list.isImmutable ? state.list : state.list.copy();
    return responseOf({ ...state, list, body: state.body?.clone() ?? null });
  }
}

defineInterface(Response);
defineInspection(Response, ['status', 'statusText', 'headers', 'body', 'bodyUsed', 'ok', 'redirected', 'type', 'url']);

module.exports = { Response, isBodiless, isRedirect, responseOf, responseState };
