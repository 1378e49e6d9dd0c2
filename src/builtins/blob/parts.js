// The contents of a Blob: a list of parts that never change, so blobs share them.
'use strict';

/** @typedef {Uint8Array | import('./file-part.js').FilePart} Part */

const CHUNK_SIZE = 256 * 1024;

/** @param {Part[]} parts */
const sizeOf = (parts) => parts.reduce((size, part) => size + part.length, 0);

/** @param {Part[]} parts @param {number} start @param {number} end */
function sliceParts(parts, start, end) {
  const sliced = [];
  for (const part of parts) {
    if (start < part.length && end > 0 && start < end)
      sliced.push(part.subarray(Math.max(start, 0), Math.min(end, part.length)));
    start -= part.length;
    end -= part.length;
  }
  return sliced;
}

/** @param {Part[]} parts @returns {Promise<Uint8Array<ArrayBuffer>>} A copy. */
async function joinParts(parts) {
  const whole = new Uint8Array(sizeOf(parts));
  let at = 0;
  for (const part of parts) {
    if (part instanceof Uint8Array) whole.set(part, at);
    else await part.readInto(whole.subarray(at, at + part.length));
    at += part.length;
  }
  return whole;
}

/** @param {Part[]} parts @returns {{ read(): Promise<Uint8Array | undefined> }} What reads copies of them, piece by piece. */
function partReader(parts) {
  let index = 0;
  let offset = 0;
  return {
    async read() {
      while (index < parts.length) {
        const part = parts[index];
        const piece = part.subarray(offset, (offset = Math.min(offset + CHUNK_SIZE, part.length)));
        if (offset === part.length) [index, offset] = [index + 1, 0];
        const chunk = await joinParts([piece]);
        if (chunk.length > 0) return chunk;
      }
      return undefined;
    },
  };
}

/** @type {any} */
let encoder;
/** @type {any} */
let decoder;

/** @param {string} text @returns {Uint8Array} */
const encodeText = (text) => (encoder ??= new (require('builtins/encoding/index').TextEncoder)()).encode(text);

/** @param {Uint8Array | ArrayBuffer} bytes @returns {string} */
const decodeText = (bytes) => (decoder ??= new (require('builtins/encoding/index').TextDecoder)()).decode(bytes);

module.exports = { decodeText, encodeText, joinParts, partReader, sizeOf, sliceParts };
