'use strict';
const { defineInspection, defineInterface, requireArguments } = require('../web/interface.js');
const { bodyOf } = require('./body.js');
const { Headers, TOKEN, headerListOf } = require('./headers.js');
const { defineBodyMembers, parseUrl, setBody, toDictionary } = require('./message.js');

/** @typedef {import('../url/url.js').URL} URL */
/**
 * @typedef {import('./message.js').Message & {
 *   url: URL, method: string, signal: any, dispatcher: any, options: Record<string, any>
 * }} RequestState
 */

/** @type {Record<string, string[]>} The first of each is the default. */
const CHOICES = {
  referrerPolicy: (
    ' no-referrer no-referrer-when-downgrade same-origin origin strict-origin origin-when-cross-origin ' +
    'strict-origin-when-cross-origin unsafe-url'
  ).split(' '),
  mode: ['cors', 'no-cors', 'same-origin'],
  credentials: ['same-origin', 'omit', 'include'],
  cache: ['default', 'no-store', 'reload', 'no-cache', 'force-cache', 'only-if-cached'],
  redirect: ['follow', 'manual', 'error'],
  duplex: ['half'],
};

// Requests share their options, so those are replaced and never changed.
const DEFAULT_OPTIONS = {
  destination: '',
  referrer: 'about:client',
  ...Object.fromEntries(Object.entries(CHOICES).map(([name, choices]) => [name, choices[0]])),
  integrity: '',
  keepalive: false,
  isReloadNavigation: false,
  isHistoryNavigation: false,
};

/** @param {any} init @param {Record<string, any>} inherited */
function optionsOf(init, inherited) {
  const { referrer, referrerPolicy, mode, credentials, cache, redirect, duplex, integrity, keepalive } = init;
  if ((referrer ?? referrerPolicy ?? mode ?? credentials ?? cache ?? redirect ?? duplex ?? integrity ?? keepalive) == null) {
    return inherited;
  }
  const options = { ...inherited };
  for (const [name, given] of Object.entries({ referrerPolicy, mode, credentials, cache, redirect, duplex })) {
    if (given === undefined) continue;
    options[name] = `${given}`;
    if (CHOICES[name].includes(options[name])) continue;
    throw new TypeError(
      `RequestInit.${name}: ${options[name]} is not an accepted type. Expected one of ${CHOICES[name].join(', ')}.`,
    );
  }
  if (referrer !== undefined) options.referrer = `${referrer}` && parseUrl(`${referrer}`).href;
  if (integrity !== undefined) options.integrity = `${integrity}`;
  if (keepalive !== undefined) options.keepalive = Boolean(keepalive);
  if (options.cache === 'only-if-cached' && options.mode !== 'same-origin') {
    throw new TypeError("'only-if-cached' can be set only with 'same-origin' mode");
  }
  return options;
}

/** @param {string} method */
function normalMethod(method) {
  if (/^(GET|POST|PUT|DELETE|HEAD|OPTIONS)$/i.test(method)) return method.toUpperCase();
  if (!TOKEN.test(method)) throw new TypeError(`'${method}' is not a valid HTTP method.`);
  if (/^(CONNECT|TRACE|TRACK)$/i.test(method)) throw new TypeError(`'${method}' HTTP method is unsupported.`);
  return method;
}

/** @param {string} text */
function requestUrl(text) {
  const url = parseUrl(text);
  if (!url.username && !url.password) return url;
  throw new TypeError(`Request cannot be constructed from a URL that includes credentials: ${text}`);
}

/** @param {RequestState} request @param {any} init @param {RequestState | undefined} model */
function takeBody(request, init, model) {
  const given = init.body;
  if (given == null && !model?.body) return;
  if (request.method === 'GET' || request.method === 'HEAD')
    throw new TypeError('Request with GET/HEAD method cannot have body.');
  if (given == null) {
    if (model?.body?.isUnusable)
      throw new TypeError('Cannot construct a Request with a Request object that has already been used.');
    request.body = model?.body?.move() ?? null;
    return;
  }
  const body = bodyOf(given);
  if (body.content === undefined && Symbol.asyncIterator in given) {
    if (init.duplex === undefined) throw new TypeError('RequestInit: duplex option is required when sending a body.');
    if (request.options.keepalive) throw new TypeError('RequestInit: a keepalive request cannot have a streamed body.');
  }
  setBody(request, body);
}

/** @type {(value: unknown) => RequestState | undefined} */
let stateOf;

/** What `new Request` and `fetch` make of their arguments. @param {unknown} input @param {unknown} dictionary */
function requestStateOf(input, dictionary) {
  const model = stateOf(input);
  const url = model?.url ?? requestUrl(`${input}`);
  const init = toDictionary(dictionary, 'Request');
  const { method, headers, signal = model?.signal, dispatcher = model?.dispatcher } = init;
  if (signal != null && (typeof signal.aborted !== 'boolean' || typeof signal.addEventListener !== 'function')) {
    throw new TypeError(`RequestInit: Expected signal ("${signal}") to be an instance of AbortSignal.`);
  }
  /** @type {RequestState} */
  const request = {
    url,
    method: method === undefined ? (model?.method ?? 'GET') : normalMethod(`${method}`),
    list: headers === undefined && model ? model.list.copy() : headerListOf(headers),
    body: null,
    signal: signal ?? undefined,
    dispatcher,
    options: optionsOf(init, model?.options ?? DEFAULT_OPTIONS),
  };
  if (request.options.mode === 'no-cors' && !/^(GET|HEAD|POST)$/.test(request.method)) {
    throw new TypeError(`'${request.method}' is unsupported in no-cors mode.`);
  }
  takeBody(request, init, model);
  return request;
}

/** @param {any} signal Perhaps undefined, or another library's. */
function follow(signal) {
  const { AbortController, AbortSignal } = require('builtins/web/abort');
  if (signal instanceof AbortSignal) return AbortSignal.any([signal]);
  const controller = new AbortController();
  if (signal?.aborted) controller.abort(signal.reason);
  else signal?.addEventListener('abort', () => controller.abort(signal.reason), { once: true });
  return controller.signal;
}

class Request {
  #state;
  /** @type {Headers | undefined} */
  #headers;
  /** @type {unknown} */
  #signal;

  static {
    stateOf = (value) => (typeof value === 'object' && value !== null && #state in value ? value.#state : undefined);
    defineBodyMembers(Request, (request) => request.#state);
    for (const name of Object.keys(DEFAULT_OPTIONS)) {
      /** @this {Request} */
      const get = function () {
        return this.#state.options[name];
      };
      Object.defineProperty(Request.prototype, name, { get, configurable: true });
    }
  }

  /** @param {unknown} input @param {unknown} [init] */
  constructor(input, init = undefined) {
    requireArguments(arguments.length, 'input');
    this.#state = requestStateOf(input, init);
  }

  get method() {
    return this.#state.method;
  }

  get url() {
    return this.#state.url.href;
  }

  get headers() {
    return (this.#headers ??= new Headers(this.#state.list));
  }

  get signal() {
    return (this.#signal ??= follow(this.#state.signal));
  }

  clone() {
    const state = this.#state;
    if (state.body?.isUnusable) throw new TypeError('Request.clone: Body has already been consumed.');
    const copy = new Request(state.url);
    copy.#state = { ...state, list: state.list.copy(), body: state.body?.clone() ?? null };
    return copy;
  }
}

defineInterface(Request);
defineInspection(Request, [
  'method',
  'url',
  'headers',
  ...Object.keys(DEFAULT_OPTIONS).filter((name) => name !== 'duplex'),
  'signal',
]);

module.exports = { Request, requestStateOf };
