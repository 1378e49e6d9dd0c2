// TextEncoderStream and TextDecoderStream.
'use strict';
const { TextDecoder, TextEncoder } = require('builtins/encoding/index');
const { defineInspection, defineInterface } = require('../../web/interface.js');
const { TransformStream } = require('web-streams-polyfill');

class TextEncoderStream {
  #encoder = new TextEncoder();
  // The first half of a surrogate pair waits for the next chunk.
  #held = '';
  #transform = new TransformStream({
    transform: (/** @type {unknown} */ chunk, /** @type {any} */ output) => {
      const text = `${this.#held}${chunk}`;
      const end = (text.charCodeAt(text.length - 1) & 0xfc00) === 0xd800 ? text.length - 1 : text.length;
      this.#held = text.slice(end);
      if (end > 0) output.enqueue(this.#encoder.encode(text.slice(0, end)));
    },
    flush: (/** @type {any} */ output) => {
      if (this.#held) output.enqueue(this.#encoder.encode(this.#held));
    },
  });

  get encoding() {
    return this.#encoder.encoding;
  }

  get readable() {
    return this.#transform.readable;
  }

  get writable() {
    return this.#transform.writable;
  }
}

class TextDecoderStream {
  #decoder;
  #transform;

  /** @param {string} [encoding] @param {{ fatal?: boolean, ignoreBOM?: boolean }} [options] */
  constructor(encoding = 'utf-8', options = {}) {
    const decoder = (this.#decoder = new TextDecoder(encoding, options));
    const emit = (/** @type {string} */ text, /** @type {any} */ output) => void (text && output.enqueue(text));
    this.#transform = new TransformStream({
      transform: (/** @type {any} */ chunk, /** @type {unknown} */ output) =>
        emit(decoder.decode(chunk ?? null, { stream: true }), output),
      flush: (/** @type {unknown} */ output) => emit(decoder.decode(), output),
    });
  }

  get encoding() {
    return this.#decoder.encoding;
  }

  get fatal() {
    return this.#decoder.fatal;
  }

  get ignoreBOM() {
    return this.#decoder.ignoreBOM;
  }

  get readable() {
    return this.#transform.readable;
  }

  get writable() {
    return this.#transform.writable;
  }
}

for (const type of [TextEncoderStream, TextDecoderStream]) {
  defineInterface(type);
  defineInspection(type, Object.keys(type.prototype));
}

module.exports = { TextDecoderStream, TextEncoderStream };
