// CompressionStream and DecompressionStream, on zlib's streams.
'use strict';
const { defineInspection, defineInterface, viewOf } = require('../../web/interface.js');
const { ByteLengthQueuingStrategy, ReadableStream, WritableStream } = require('web-streams-polyfill');

const errors = () => require('../../../runtime/errors.js');

/** @type {Record<string, [compressor: string, decompressor: string]>} */
const FORMATS = {
  deflate: ['Deflate', 'Inflate'],
  'deflate-raw': ['DeflateRaw', 'InflateRaw'],
  gzip: ['Gzip', 'Gunzip'],
  brotli: ['BrotliCompress', 'BrotliDecompress'],
};
const QUEUED_BYTES = 65536;

/** @param {unknown} chunk */
function bytesOf(chunk) {
  if (typeof chunk === 'string') return require('buffer').Buffer.from(chunk);
  const view = viewOf(chunk);
  if (view?.buffer instanceof ArrayBuffer) return view;
  if (chunk === null) throw errors().codedError(TypeError, 'ERR_STREAM_NULL_VALUES', 'May not write null values to stream');
  throw errors().invalidArgType('chunk', 'ArrayBuffer|Buffer|TypedArray|DataView', chunk);
}

/** @param {unknown} format @param {boolean} decompresses */
function openCodec(format, decompresses) {
  if (!Object.hasOwn(FORMATS, `${format}`)) throw errors().invalidArgValue('format', format);
  const codec = new (require('zlib')[FORMATS[`${format}`][Number(decompresses)]])();
  /** @type {any[]} */
  const controllers = [];
  /** @type {((error: unknown) => void) | undefined} */
  let rejectStep;
  let written = 0;

  /** @param {unknown} error */
  function fail(error) {
    codec.destroy();
    rejectStep?.(error);
    for (const controller of controllers) controller.error(error);
  }

  /** @param {(done: (error?: unknown) => void) => void} start */
  async function step(start) {
    try {
      await new Promise((resolve, reject) => {
        rejectStep = reject;
        start((/** @type {unknown} */ error) => void (error || resolve(undefined)));
      });
      if (codec.bytesWritten === written) return;
      const message = 'Trailing junk found after the end of the compressed stream';
      throw errors().codedError(TypeError, 'ERR_TRAILING_JUNK_AFTER_STREAM_END', message);
    } catch (error) {
      fail(error);
      throw error;
    }
  }

  const start = (/** @type {unknown} */ controller) => void controllers.push(controller);
  const strategy = new ByteLengthQueuingStrategy({ highWaterMark: QUEUED_BYTES });
  const readable = new ReadableStream({ start, pull: () => void codec.resume(), cancel: fail }, strategy);
  const [output] = controllers;
  const writable = new WritableStream({
    start,
    write: (/** @type {unknown} */ chunk) =>
      step((done) => {
        const bytes = bytesOf(chunk);
        written += bytes.length;
        codec.write(bytes, done);
      }),
    close: async () => {
      await step((done) => (codec.readableEnded ? done() : codec.once('end', done).end()));
      output.close();
    },
    abort: fail,
  });
  codec.on('data', (/** @type {Uint8Array} */ chunk) => {
    if (codec.destroyed) return;
    output.enqueue(new Uint8Array(chunk));
    if (output.desiredSize <= 0) codec.pause();
  });
  codec.on('error', (/** @type {any} */ cause) =>
    fail(Object.assign(new TypeError(cause.message, { cause }), { code: cause.code })),
  );
  return { readable, writable };
}

/** @param {string} name @param {boolean} decompresses */
function defineCodecStream(name, decompresses) {
  class CodecStream {
    #pair;

    /** @param {unknown} format */
    constructor(format) {
      this.#pair = openCodec(format, decompresses);
    }

    get readable() {
      return this.#pair.readable;
    }

    get writable() {
      return this.#pair.writable;
    }
  }
  defineInterface(Object.defineProperty(CodecStream, 'name', { value: name }));
  defineInspection(CodecStream, ['readable', 'writable']);
  return CodecStream;
}

module.exports = {
  CompressionStream: defineCodecStream('CompressionStream', false),
  DecompressionStream: defineCodecStream('DecompressionStream', true),
};
