// Blob and File.
'use strict';
const { defineInspection, defineInterface, requireArguments, toUsv, viewOf } = require('../web/interface.js');
const { decodeText, encodeText, joinParts, partReader, sizeOf, sliceParts } = require('./parts.js');

const errors = () => require('../../runtime/errors.js');

/** @typedef {import('./parts.js').Part} Part */
/** @typedef {{ parts: Part[], size: number, type: string }} Contents */

/** @type {(value: unknown) => value is Blob} */
let isBlob;
/** @type {(blob: unknown) => Contents} */
let contentsOf;

/** @param {unknown} type */
function normalType(type) {
  const text = type === undefined ? '' : `${type}`;
  return /^[ -~]*$/.test(text) ? text.toLowerCase() : '';
}

/** @param {unknown} source @param {boolean} hasNativeEndings @returns {Part[]} */
function partsOfSource(source, hasNativeEndings) {
  if (isBlob(source)) return contentsOf(source).parts;
  const copy = viewOf(source)?.slice();
  return [copy ?? encodeText(hasNativeEndings ? `${source}`.replace(/\r\n?/g, '\n') : `${source}`)];
}

/** @param {any} index @param {number} size */
function position(index, size) {
  const number = +index || 0;
  // Web IDL rounds a half to the even neighbour.
  const rounded = Math.abs(number % 1) === 0.5 ? 2 * Math.round(number / 2) : Math.round(number);
  return rounded < 0 ? Math.max(size + rounded, 0) : Math.min(rounded, size);
}

class Blob {
  /** @type {Contents} */
  #contents;

  static {
    isBlob = (value) => typeof value === 'object' && value !== null && #contents in value;
    contentsOf = (blob) => {
      if (!isBlob(blob)) throw errors().invalidThis('Blob');
      return blob.#contents;
    };
  }

  /** @param {any} [sources] @param {any} [options] */
  constructor(sources = [], options = undefined) {
    if (typeof sources !== 'object' || typeof sources?.[Symbol.iterator] !== 'function') {
      throw errors().invalidArgType('sources', ['a sequence'], sources);
    }
    if (options != null && Object(options) !== options) throw errors().invalidArgType('options', 'object', options);
    const given = Array.from(sources, (source) => (isBlob(source) || viewOf(source) ? source : `${source}`));
    const { endings = 'transparent', type } = options ?? { __proto__: null };
    const style = `${endings}`;
    if (style !== 'transparent' && style !== 'native') throw errors().invalidArgValue('options.endings', endings);
    const parts = given.flatMap((source) => partsOfSource(source, style === 'native'));
    this.#contents = { parts, size: sizeOf(parts), type: normalType(type) };
  }

  get size() {
    return contentsOf(this).size;
  }

  get type() {
    return contentsOf(this).type;
  }

  /** @param {unknown} [start] @param {unknown} [end] @param {unknown} [contentType] */
  slice(start = 0, end = Infinity, contentType = '') {
    const { parts, size } = contentsOf(this);
    return blobOfParts(sliceParts(parts, position(start, size), position(end, size)), contentType);
  }

  async arrayBuffer() {
    return (await joinParts(contentsOf(this).parts)).buffer;
  }

  async bytes() {
    return joinParts(contentsOf(this).parts);
  }

  async text() {
    return decodeText(await joinParts(contentsOf(this).parts));
  }

  stream() {
    const { parts } = contentsOf(this);
    return require('../stream/web/source.js').streamOf(partReader(parts));
  }
}

/** @param {Part[]} parts No one may change them afterwards. @param {unknown} [type] */
function blobOfParts(parts, type) {
  const blob = new Blob();
  Object.assign(contentsOf(blob), { parts, size: sizeOf(parts), type: normalType(type) });
  return blob;
}

class File extends Blob {
  #name;
  #lastModified;

  /** @param {unknown} fileBits @param {unknown} fileName @param {any} [options] */
  constructor(fileBits, fileName, options = undefined) {
    requireArguments(arguments.length, 'fileBits', 'fileName');
    super(fileBits ?? null, options);
    this.#name = toUsv(fileName);
    const time = options?.lastModified;
    this.#lastModified = time === undefined ? Date.now() : +time || 0;
  }

  get name() {
    return this.#name;
  }

  get lastModified() {
    return this.#lastModified;
  }
}

defineInterface(Blob);
defineInterface(File);
defineInspection(Blob, ['size', 'type']);
defineInspection(File, ['size', 'type', 'name', 'lastModified']);

/** For fs.openAsBlob. @param {string | Uint8Array} path @param {string} type */
const blobOfFile = (path, type) => blobOfParts([require('./file-part.js').wholeFile(path)], type);

/** @param {unknown} url */
const resolveObjectURL = (url) => require('./object-urls.js').resolveObjectURL(`${url}`);

module.exports = { Blob, File, blobOfFile, blobOfParts, contentsOf, isBlob, resolveObjectURL };
