// The body of a Request or Response. It becomes a ReadableStream only if a program asks for one.
'use strict';
const { decodeText, encodeText, joinParts, partReader, sizeOf } = require('../blob/parts.js');
const { viewOf } = require('../web/interface.js');

/** @typedef {import('../blob/parts.js').Part} Part */
/** @typedef {import('../stream/web/source.js').ByteSource} ByteSource */
/** @typedef {ByteSource & { readAll(asText: boolean): any }} Download */

const DISTURBED = Symbol.for('nodejs.stream.disturbed');

class Body {
  /** @type {string | Part[] | undefined} What can be read any number of times. */
  content;
  /** @type {Download | undefined} */
  download;
  /** @type {any} Once there is a stream, all reading goes through it. */
  #stream;
  #isTaken = false;
  /** @type {string | undefined} The Content-Type that it brings with it. */
  type;

  /** @param {{ content?: string | Part[], download?: Download, stream?: unknown, type?: string }} origin */
  constructor({ content, download, stream, type }) {
    this.content = content;
    this.download = download;
    this.#stream = stream;
    this.type = type;
  }

  /** @returns {boolean} */
  get isUsed() {
    return this.#isTaken || (this.#stream !== undefined && this.#stream[DISTURBED] === true);
  }

  get isUnusable() {
    return this.isUsed || this.#stream?.locked === true;
  }

  /** @returns {number | undefined} */
  get size() {
    const { content } = this;
    return typeof content === 'string' ? require('buffer').Buffer.byteLength(content) : content && sizeOf(content);
  }

  get stream() {
    if (this.#stream !== undefined) return this.#stream;
    const source = this.#isTaken ? { read: () => undefined } : this.#source();
    this.#stream = require('../stream/web/source.js').streamOf(source);
    if (this.#isTaken) this.#stream.getReader().read();
    return this.#stream;
  }

  /** @returns {ByteSource} */
  #source() {
    const { content } = this;
    return this.download ?? partReader(typeof content === 'string' ? [encodeText(content)] : (content ?? []));
  }

  #markTaken() {
    if (this.isUnusable) throw new TypeError('Body is unusable: Body has already been read');
    this.#isTaken = true;
  }

  /** @returns {ByteSource} The only reader from now on. Its chunks may be empty, and a program may still hold them. */
  open() {
    this.#markTaken();
    if (this.#stream === undefined) return this.#source();
    const reader = this.#stream.getReader();
    return {
      async read() {
        const { done, value } = await reader.read();
        if (!done && value?.[Symbol.toStringTag] !== 'Uint8Array') throw new TypeError('Received non-Uint8Array chunk');
        return done ? undefined : value;
      },
      cancel: (reason) => void reader.cancel(reason).catch(() => {}),
    };
  }

  /** @returns {Promise<Uint8Array<ArrayBuffer>>} */
  async bytes() {
    const { content, download } = this;
    if (this.#stream === undefined) {
      this.#markTaken();
      if (download !== undefined) return new Uint8Array(await download.readAll(false));
      return /** @type {any} */ (typeof content === 'string' ? encodeText(content) : joinParts(content ?? []));
    }
    const source = this.open();
    const chunks = [];
    for (let chunk; (chunk = await source.read());) chunks.push(new Uint8Array(chunk));
    return joinParts(chunks);
  }

  /** @returns {string | Promise<string>} */
  text() {
    const { content, download } = this;
    if (this.#stream !== undefined || Array.isArray(content)) return this.bytes().then(decodeText);
    this.#markTaken();
    return content === undefined ? download?.readAll(true) : content.toWellFormed().replace(/^\ufeff/, '');
  }

  /** @returns A body with the same bytes. This one is used up. */
  move() {
    const { content, download } = this;
    const isStreamed = content === undefined && this.#stream !== undefined;
    const stream = isStreamed ? this.#stream.pipeThrough(new (require('stream/web').TransformStream)()) : undefined;
    if (!isStreamed) this.#stream?.getReader();
    this.#isTaken = true;
    return new Body(isStreamed ? { stream } : { content, download });
  }

  /** @returns {Body} What to read in order to send it, which a redirect may call for again. */
  replay() {
    return this.content === undefined ? this : new Body({ content: this.content });
  }

  clone() {
    if (this.content !== undefined) return this.replay();
    const [kept, stream] = this.stream.tee();
    this.#stream = kept;
    return new Body({ stream });
  }
}

/** @param {AsyncIterable<any>} iterable */
function bodyOfIterable(iterable) {
  const iterator = iterable[Symbol.asyncIterator]();
  const stream = require('../stream/web/source.js').streamOf({
    async read() {
      for (let step; !(step = await iterator.next()).done;) {
        const chunk = typeof step.value === 'string' ? encodeText(step.value) : viewOf(step.value)?.slice();
        if (chunk === undefined) throw new TypeError('Received non-Uint8Array chunk');
        if (chunk.length > 0) return chunk;
      }
      return undefined;
    },
    cancel: () => void Promise.resolve(iterator.return?.()).catch(() => {}),
  });
  return new Body({ stream });
}

/** @param {any} value What a program gave as a body. @returns {Body} */
function bodyOf(value) {
  const view = viewOf(value);
  if (view !== undefined) return new Body({ content: [view.slice()] });
  const tag = typeof value === 'object' ? value[Symbol.toStringTag] : undefined;
  if (tag === 'URLSearchParams')
    return new Body({ content: `${value}`, type: 'application/x-www-form-urlencoded;charset=UTF-8' });
  if (tag === 'FormData' && Symbol.iterator in value) {
    const { parts, type } = require('./multipart.js').encodeMultipart(value);
    return new Body({ content: parts, type });
  }
  if (tag === 'Blob' || tag === 'File') {
    const { contentsOf, isBlob } = require('../blob/index.js');
    const body = isBlob(value) ? new Body({ content: contentsOf(value).parts }) : bodyOfIterable(value.stream());
    body.type = value.type || undefined;
    return body;
  }
  if (tag === 'ReadableStream') {
    const body = new Body({ stream: value });
    if (body.isUnusable) throw new TypeError('Response body object should not be disturbed or locked');
    return body;
  }
  if (typeof value[Symbol.asyncIterator] === 'function') return bodyOfIterable(value);
  return new Body({ content: `${value}`, type: 'text/plain;charset=UTF-8' });
}

module.exports = { Body, bodyOf };
