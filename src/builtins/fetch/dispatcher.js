// An exchange through one of the undici package's dispatchers, which is how programs give fetch a proxy, a CA or a mock.
'use strict';
const { Buffer } = require('buffer');
const { Readable, pipeline } = require('stream');
const { decodeText, joinParts } = require('../blob/parts.js');
const { fetchFailed } = require('./causes.js');
const { fieldsOf, lengthOf } = require('./fields.js');
const { HeaderList } = require('./headers.js');
const { responseState } = require('./response.js');

/** @type {Record<string, string>} */
const DECODERS = { gzip: 'Gunzip', 'x-gzip': 'Gunzip', deflate: 'Inflate', br: 'BrotliDecompress', zstd: 'ZstdDecompress' };
const MOST_CODINGS = 5;

/** @param {HeaderList} list @returns {any[]} */
function decodersFor(list) {
  const codings =
    list
      .get('content-encoding')
      ?.toLowerCase()
      .match(/[^\s,]+/g) ?? [];
  if (codings.length > MOST_CODINGS) throw new Error('too many content-encodings in response');
  if (list.get('content-length') === '0' || !codings.every((coding) => Object.hasOwn(DECODERS, coding))) return [];
  return codings.reverse().map((coding) => new (require('zlib')[DECODERS[coding]])());
}

/** @param {import('./body.js').Body} body */
async function* piecesOf(body) {
  const source = body.replay().open();
  try {
    for (let piece; (piece = await source.read());) yield piece;
  } finally {
    source.cancel?.(undefined);
  }
}

/** @param {import('./request.js').RequestState} request */
function dispatchOptions(request) {
  const { url, method, body } = request;
  const headers = Object.fromEntries(Array.from(fieldsOf(request).matchAll(/(.*?): (.*)\r\n/g), (match) => match.slice(1)));
  const length = lengthOf(request);
  if (length !== undefined) headers['content-length'] = `${length}`;
  const payload = typeof body?.content === 'string' ? body.content : body && piecesOf(body);
  return { origin: url.origin, path: url.pathname + url.search, method, headers, body: payload, maxRedirections: 0 };
}

/** @param {any} handler As undici 6 calls it. @returns One that later versions can call too. */
const withControllerCalls = (handler) => ({
  ...handler,
  onRequestStart: (/** @type {any} */ controller) =>
    handler.onConnect((/** @type {unknown} */ error) => controller.abort(error)),
  onResponseStart: (/** @type {any} */ controller, /** @type {number} */ status, /** @type {object} */ headers, reason = '') =>
    handler.onHeaders(status, Object.entries(headers).flat(), () => controller.resume(), reason),
  onResponseData: (/** @type {any} */ controller, /** @type {Uint8Array} */ piece) =>
    handler.onData(piece) || controller.pause(),
  onResponseEnd: handler.onComplete,
  onResponseError: (/** @type {unknown} */ _, /** @type {unknown} */ error) => handler.onError(error),
});

class DispatchedExchange {
  #request;
  #dispatcher;
  #resume = () => {};
  #received = new Readable({ read: () => this.#resume() }).on('error', () => {});
  /** @type {HeaderList | undefined} */
  #list;
  /** @type {AsyncIterator<Uint8Array> | undefined} */
  #pieces;

  /** @param {import('./request.js').RequestState} request @param {any} dispatcher */
  constructor(request, dispatcher) {
    this.#request = request;
    this.#dispatcher = dispatcher;
  }

  /** @returns {Promise<import('./response.js').ResponseState>} */
  start() {
    const { signal } = this.#request;
    const received = this.#received;
    const { promise, resolve, reject } = Promise.withResolvers();
    const fail = (/** @type {unknown} */ error) => void received.destroy(error);
    const onAbort = () => fail(new Error('The request was aborted'));
    /** @type {((error: unknown) => void) | undefined} */
    let abort;
    const hangUp = () => abort?.(received.errored ?? new Error('The request was cancelled'));
    signal?.addEventListener('abort', onAbort);
    received.on('close', () => {
      signal?.removeEventListener('abort', onAbort);
      hangUp();
      reject(signal?.aborted ? signal.reason : fetchFailed(received.errored));
    });
    const handler = {
      onConnect(/** @type {typeof abort} */ callback) {
        abort = callback;
        if (received.destroyed) hangUp();
      },
      onHeaders: (/** @type {number} */ status, /** @type {any[]} */ raw, /** @type {() => void} */ resume, reason = '') => {
        if (status < 200) return true;
        const list = (this.#list = new HeaderList());
        for (let at = 0; at < raw.length; at += 2) {
          for (const value of [raw[at + 1]].flat()) list.append(raw[at].toString('latin1'), value.toString('latin1'));
        }
        this.#resume = resume;
        resolve(responseState(status, reason, list));
        return true;
      },
      onData: (/** @type {Uint8Array} */ piece) => received.push(Buffer.from(piece)),
      onComplete() {
        abort = undefined;
        signal?.removeEventListener('abort', onAbort);
        received.push(null);
      },
      onError: fail,
    };
    try {
      this.#dispatcher.dispatch(dispatchOptions(this.#request), withControllerCalls(handler));
    } catch (error) {
      fail(error);
    }
    return promise;
  }

  async read() {
    const { signal } = this.#request;
    try {
      if (this.#pieces === undefined) {
        const decoders = decodersFor(this.#list ?? new HeaderList());
        const decoded = decoders.length > 0 ? pipeline(this.#received, ...decoders, () => {}) : this.#received;
        this.#pieces = decoded[Symbol.asyncIterator]();
      }
      const piece = (await this.#pieces?.next())?.value;
      return piece && new Uint8Array(piece);
    } catch (cause) {
      this.cancel();
      throw signal?.aborted ? signal.reason : new TypeError('terminated', { cause });
    }
  }

  /** @param {boolean} asText */
  async readAll(asText) {
    const pieces = [];
    for (let piece; (piece = await this.read());) pieces.push(piece);
    const whole = await joinParts(pieces);
    return asText ? decodeText(whole) : whole.buffer;
  }

  cancel() {
    this.#received.destroy();
  }
}

module.exports = { DispatchedExchange };
