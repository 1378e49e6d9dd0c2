// fetch: sends a request, and follows redirects.
'use strict';
const { Body } = require('./body.js');
const { Download, Exchange } = require('./exchange.js');
const { requestStateOf } = require('./request.js');
const { isBodiless, isRedirect, responseOf } = require('./response.js');

/** @typedef {import('./request.js').RequestState} RequestState */
/** @typedef {import('./response.js').ResponseState} ResponseState */

const MOST_REDIRECTS = 20;
const BODY_FIELDS = ['content-encoding', 'content-language', 'content-location', 'content-type', 'content-length'];
const CREDENTIAL_FIELDS = ['authorization', 'proxy-authorization', 'cookie'];

// The Fetch Standard's list: services that a request could pass for one of their own clients.
const BAD_PORTS = new Set(
  [
    '0 1 7 9 11 13 15 17 19 20 21 22 23 25 37 42 43 53 69 77 79 87 95 101 102 103 104 109 110 111 113 115 117 119 123 135 137',
    '139 143 161 179 389 427 465 512 513 514 515 526 530 531 532 540 548 554 556 563 587 601 636 989 990 993 995 1719 1720',
    '1723 2049 3659 4045 4190 5060 5061 6000 6566 6665 6666 6667 6668 6669 6679 6697 10080',
  ].flatMap((ports) => ports.split(' ')),
);

// Where the undici package keeps what its setGlobalDispatcher was given.
const GLOBAL_DISPATCHER = Symbol.for('undici.globalDispatcher.1');

/** @param {unknown} cause */
const failure = (cause) => require('./causes.js').fetchFailed(typeof cause === 'string' ? new Error(cause) : cause);

/** @param {{ protocol: string }} url */
const isHttp = ({ protocol }) => protocol === 'http:' || protocol === 'https:';

/** Makes `request` the next one. @param {RequestState} request @param {number} status @param {string} location */
function redirect(request, status, location) {
  const { Buffer } = require('buffer');
  const { url, list, method, body } = request;
  // The field came as Latin-1, but servers write it in UTF-8.
  const target = require('../url/url.js').URL.parse(Buffer.from(location, 'latin1').toString(), url.href);
  if (target === null) throw failure(require('../url/url.js').invalidUrl(location));
  if (!isHttp(target)) throw failure('URL scheme must be a HTTP(S) scheme');
  if (target.username || target.password) throw failure('URL cannot contain credentials');
  if (status !== 303 && body !== null && body.content === undefined) throw failure('a streamed body cannot be sent again');
  if (status === 303 ? method !== 'GET' && method !== 'HEAD' : status < 303 && method === 'POST') {
    request.method = 'GET';
    request.body = null;
    for (const key of BODY_FIELDS) list.delete(key);
  }
  if (target.origin !== url.origin) for (const key of CREDENTIAL_FIELDS) list.delete(key);
  request.url = target;
}

/** @param {RequestState} request @param {ResponseState} response @returns {string | null} Where to go next. */
function locationOf({ options }, { status, list }) {
  return isRedirect(status) && options.redirect !== 'manual'
    ? (list.get('location') ?? (options.redirect === 'error' ? '' : null))
    : null;
}

/** @param {RequestState} request */
function fetchLocal(request) {
  try {
    return require('./local.js').fetchLocal(request);
  } catch (cause) {
    throw failure(cause);
  }
}

/** @param {unknown} input @param {unknown} init */
async function fetchResponse(input, init) {
  const request = requestStateOf(input, init);
  const { signal, options } = request;
  const dispatcher = request.dispatcher ?? Reflect.get(globalThis, GLOBAL_DISPATCHER);
  let response;
  for (let redirects = 0; ; redirects++) {
    if (signal?.aborted) throw signal.reason;
    if (!isHttp(request.url)) {
      response = fetchLocal(request);
      break;
    }
    if (BAD_PORTS.has(request.url.port)) throw failure('bad port');
    const exchange = dispatcher
      ? new (require('./dispatcher.js').DispatchedExchange)(request, dispatcher)
      : new Exchange(request);
    response = await exchange.start();
    const location = locationOf(request, response);
    if (location !== null || request.method === 'HEAD' || isBodiless(response.status)) exchange.cancel();
    else response.body = new Body({ download: exchange instanceof Exchange ? new Download(exchange) : exchange });
    response.redirected = redirects > 0;
    if (location === null) break;
    if (options.redirect === 'error') throw failure('unexpected redirect');
    if (redirects === MOST_REDIRECTS) throw failure('redirect count exceeded');
    redirect(request, response.status, location);
  }
  if (options.integrity !== '') await require('./integrity.js').checkIntegrity(response, options.integrity);
  response.type = 'basic';
  response.url = request.url.href;
  response.list.isImmutable = true;
  return responseOf(response);
}

/** As on the web, it is not an async function. @param {unknown} input @param {unknown} [init] */
function fetch(input, init = undefined) {
  return fetchResponse(input, init);
}

module.exports = { fetch };
