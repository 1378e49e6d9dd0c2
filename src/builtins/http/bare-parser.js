// HTTPParser, as mocking packages drive it: they set its callbacks by number, and pass it bytes.
'use strict';
const { Buffer } = require('buffer');
const { readFields } = require('./fields.js');
const { maxHeaderSize, parseError } = require('./reader.js');
const { create, next, constants } = binding('http_bare_parser');
const { HTTP_HEAD, HTTP_BODY, HTTP_END, HTTP_FAILED } = constants;
const { HTTP_KEEP_ALIVE, HTTP_UPGRADE } = binding('http_reader').constants;

class HTTPParser {
  static REQUEST = 1;
  static RESPONSE = 2;
  static kOnMessageBegin = 0;
  static kOnHeaders = 1;
  static kOnHeadersComplete = 2;
  static kOnBody = 3;
  static kOnMessageComplete = 4;

  /** @type {object | undefined} */
  #native;
  #readsResponses = false;
  #omitsBody = false;
  #upgrades = false;

  /** @param {number} type @param {unknown} [_resource] @param {number} [limit] */
  initialize(type, _resource, limit) {
    this.#readsResponses = type === HTTPParser.RESPONSE;
    this.#native = create(this.#readsResponses, limit || maxHeaderSize);
  }

  /** @param {Uint8Array} chunk @returns {number | Error} How many bytes were parsed. */
  execute(chunk) {
    for (let rest = Buffer.from(chunk.buffer, chunk.byteOffset, chunk.byteLength); ;) {
      const [event, left, bodyLength, text, fields, ...head] = next(this.#native, rest, this.#omitsBody);
      const taken = rest.length - left;
      if (event === HTTP_HEAD) this.#onHead(text, fields, head);
      else if (event === HTTP_BODY) this.#call(HTTPParser.kOnBody, Buffer.from(rest.subarray(taken - bodyLength, taken)));
      else if (event === HTTP_END) this.#onEnd(fields);
      else return event === HTTP_FAILED ? parseError(fields, text, { bytesParsed: chunk.byteLength - left }) : chunk.byteLength;
      if (event === HTTP_END && this.#upgrades) return chunk.byteLength - left;
      rest = rest.subarray(taken);
    }
  }

  /** @returns {Error | undefined} */
  finish() {
    const [event, , , reason, code] = next(this.#native, undefined, false);
    if (event === HTTP_END) this.#onEnd('');
    return event === HTTP_FAILED ? parseError(code, reason, { bytesParsed: 0 }) : undefined;
  }

  // The collector frees it, and it is in no list, so these have nothing to do.
  free() {}

  close() {}

  remove() {}

  /** @param {number} callback @param {unknown[]} args */
  #call(callback, ...args) {
    return /** @type {any} */ (this)[callback]?.apply(this, args);
  }

  /** @param {string} text @param {string} fields @param {number[]} numbers */
  #onHead(text, fields, [flags, major, minor, number]) {
    const line = this.#readsResponses ? [undefined, undefined, number, text] : [number, text, undefined, undefined];
    const [upgrade, keepAlive] = [Boolean(flags & HTTP_UPGRADE), Boolean(flags & HTTP_KEEP_ALIVE)];
    this.#call(HTTPParser.kOnMessageBegin);
    // 1 or true: no body follows. 2: another protocol does.
    const wish = this.#call(
      HTTPParser.kOnHeadersComplete,
      major,
      minor,
      readFields(fields, 0, Infinity),
      ...line,
      upgrade,
      keepAlive,
    );
    this.#omitsBody = wish > 0;
    this.#upgrades = upgrade || wish === 2;
  }

  /** @param {string} trailers */
  #onEnd(trailers) {
    this.#omitsBody = false;
    if (trailers !== '') this.#call(HTTPParser.kOnHeaders, readFields(trailers, 0, Infinity), '');
    this.#call(HTTPParser.kOnMessageComplete);
  }
}

module.exports = { HTTPParser };
