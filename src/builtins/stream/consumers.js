// Read a whole stream, or any async iterable, into one value.
'use strict';
const buffers = require('buffer');

/** @typedef {AsyncIterable<any>} Source */

/** @param {Source} source */
async function blob(source) {
  return new buffers.Blob(await Array.fromAsync(source));
}

/** @param {Source} source @returns {Promise<Uint8Array>} It has an ArrayBuffer to itself. */
async function bytes(source) {
  const parts = [];
  let size = 0;
  for await (const chunk of source) {
    const isBinary = ArrayBuffer.isView(chunk) || chunk instanceof ArrayBuffer;
    const part =
      chunk instanceof Uint8Array
        ? chunk
        : isBinary || chunk?.[Symbol.toStringTag] === 'Blob'
          ? await new buffers.Blob([chunk]).bytes()
          : buffers.Buffer.from(`${chunk}`);
    size += part.length;
    parts.push(part);
  }
  const whole = new Uint8Array(size);
  parts.reduce((at, part) => (whole.set(part, at), at + part.length), 0);
  return whole;
}

/** @param {Source} source */
const arrayBuffer = async (source) => (await bytes(source)).buffer;

/** @param {Source} source */
const buffer = async (source) => buffers.Buffer.from(await arrayBuffer(source));

/** @param {Source} source */
async function text(source) {
  const decoder = new (require('util').TextDecoder)();
  let whole = '';
  for await (const chunk of source) whole += typeof chunk === 'string' ? chunk : decoder.decode(chunk, { stream: true });
  return whole + decoder.decode();
}

/** @param {Source} source */
const json = async (source) => JSON.parse(await text(source));

module.exports = { arrayBuffer, blob, buffer, bytes, text, json };
