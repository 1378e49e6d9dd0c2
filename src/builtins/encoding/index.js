// TextEncoder and TextDecoder.
'use strict';
const { errors, isAnyArrayBuffer, isUint8Array } = require('../buffer/checks.js');
const { UTF8 } = require('../buffer/encodings.js');
const { INSPECT, defineInterface } = require('../web/interface.js');
const { byteLength, copy, write } = binding('buffer');
const { constants, decodeUtf8, encodeInto, slots } = binding('encoding');
const { DECODE_FATAL, DECODE_SKIP_BOM, DECODE_STREAM } = constants;

const NOTHING = new Uint8Array(0);

/** @param {object} object @param {object} fields @param {number} depth @param {object} options @param {Function} inspect */
const describe = (object, fields, depth, options, inspect) => (depth < 0 ? object : inspect(fields, options));

class TextEncoder {
  #encoding = 'utf-8';

  /** @param {any} encoder */
  static #checked(encoder) {
    if (typeof encoder !== 'object' || encoder === null || !(#encoding in encoder)) throw errors().invalidThis('TextEncoder');
    return /** @type {TextEncoder} */ (encoder);
  }

  get encoding() {
    return TextEncoder.#checked(this).#encoding;
  }

  encode(input = '') {
    TextEncoder.#checked(this);
    const text = `${input}`;
    const length = byteLength(text, UTF8);
    const bytes = new Uint8Array(length);
    write(bytes, 0, length, UTF8, text);
    return bytes;
  }

  /** @param {string} src @param {Uint8Array} dest */
  encodeInto(src, dest) {
    TextEncoder.#checked(this);
    if (!isUint8Array(dest)) throw errors().invalidArgType('dest', 'Uint8Array', dest);
    const written = encodeInto(src, dest);
    return { read: slots[0], written };
  }

  /** @param {number} depth @param {object} options @param {Function} inspect */
  [INSPECT](depth, options, inspect = require('util').inspect) {
    return describe(this, { encoding: TextEncoder.#checked(this).#encoding }, depth, options, inspect);
  }
}

/** @param {any} options @returns {Record<string, unknown> | undefined} */
function checkedOptions(options) {
  if (options === undefined || typeof options === 'object' || typeof options === 'function') return options;
  throw errors().invalidArgType('options', 'object', options);
}

/** @param {string} label */
const notSupported = (label) =>
  errors().codedError(RangeError, 'ERR_ENCODING_NOT_SUPPORTED', `The "${label}" encoding is not supported`);

class TextDecoder {
  #encoding = 'utf-8';
  #fatal;
  #ignoreBOM;
  /** @type {import('./charsets.js').Decode | undefined} For the other charsets. */
  #decodeCharset;
  /** The start of a UTF-8 sequence that the last call of a stream ended in. */
  #held = NOTHING;
  #atStart = true;

  /** @param {unknown} [encoding] @param {unknown} [options] */
  constructor(encoding = 'utf-8', options = undefined) {
    const label = `${encoding}`;
    const settings = checkedOptions(options);
    this.#fatal = Boolean(settings?.fatal);
    this.#ignoreBOM = Boolean(settings?.ignoreBOM);
    const name = label === 'utf-8' || label === 'utf8' ? 'utf-8' : require('./labels.js').encodingOfLabel(label);
    if (!name) throw notSupported(label);
    if (name === 'utf-8') return;
    this.#encoding = name;
    this.#decodeCharset = require('./charsets.js').decoderFor(name, this.#fatal, this.#ignoreBOM);
    if (!this.#decodeCharset) throw notSupported(label);
  }

  /** @param {any} decoder */
  static #checked(decoder) {
    if (typeof decoder !== 'object' || decoder === null || !(#fatal in decoder)) throw errors().invalidThis('TextDecoder');
    return /** @type {TextDecoder} */ (decoder);
  }

  get encoding() {
    return TextDecoder.#checked(this).#encoding;
  }

  get fatal() {
    return TextDecoder.#checked(this).#fatal;
  }

  get ignoreBOM() {
    return TextDecoder.#checked(this).#ignoreBOM;
  }

  /** @param {ArrayBuffer | ArrayBufferView} [input] @param {unknown} [options] @returns {string} */
  decode(input = NOTHING, options = undefined) {
    TextDecoder.#checked(this);
    if (!ArrayBuffer.isView(input) && !isAnyArrayBuffer(input)) {
      throw errors().invalidArgType('input', 'SharedArrayBuffer|ArrayBuffer|ArrayBufferView', input);
    }
    const stream = Boolean(checkedOptions(options)?.stream);
    const text = this.#decodeCharset ? this.#decodeCharset(input, stream) : this.#decodeUtf8(input, stream);
    if (text !== undefined) return text;
    const message = `The encoded data was not valid for encoding ${this.#encoding}`;
    throw errors().codedError(TypeError, 'ERR_ENCODING_INVALID_ENCODED_DATA', message);
  }

  /** @type {import('./charsets.js').Decode} */
  #decodeUtf8(input, stream) {
    if (this.#held !== NOTHING) {
      const joined = new Uint8Array(this.#held.length + input.byteLength);
      joined.set(this.#held);
      copy(input, 0, joined.length, joined, this.#held.length);
      input = joined;
      this.#held = NOTHING;
    }
    const skipBom = this.#atStart && !this.#ignoreBOM;
    const text = decodeUtf8(
      input,
      (this.#fatal ? DECODE_FATAL : 0) | (stream ? DECODE_STREAM : 0) | (skipBom ? DECODE_SKIP_BOM : 0),
    );
    const held = slots[0];
    if (held > 0 && text !== undefined) {
      this.#held = new Uint8Array(held);
      copy(input, input.byteLength - held, input.byteLength, this.#held, 0);
    }
    this.#atStart = !stream || (this.#atStart && input.byteLength === held);
    return text;
  }

  /** @param {number} depth @param {object} options @param {Function} inspect */
  [INSPECT](depth, options, inspect = require('util').inspect) {
    const { encoding, fatal, ignoreBOM } = TextDecoder.#checked(this);
    return describe(this, { encoding, fatal, ignoreBOM }, depth, options, inspect);
  }
}

defineInterface(TextEncoder);
defineInterface(TextDecoder);

module.exports = { TextDecoder, TextEncoder };
