// Reads the objects that are neither plain nor arrays.
'use strict';
const { malformed } = require('./reader.js');
const { ERROR_PART, REGEXP_FLAGS, TAG, VIEW_FLAG, errorClasses, viewClasses } = require('./wire.js');

/** @typedef {import('./reader.js').Reader} Reader */

const ERROR_CLASSES = errorClasses();
const VIEWS_BY_TAG = new Map(viewClasses().map(({ tag, type }) => [tag, type]));
const FIRST_VERSION_WITH_VIEW_FLAGS = 14;

/** @param {any} type @param {unknown[]} args What the data gave, which the constructor may refuse. */
function construct(type, ...args) {
  try {
    return new type(...args);
  } catch {
    throw malformed();
  }
}

/** @param {Reader} reader */
function readString(reader) {
  const string = reader.value();
  if (typeof string !== 'string') throw malformed();
  return string;
}

/** @param {Reader} reader @param {ArrayBufferLike} buffer */
function readView(reader, buffer) {
  const [tag, offset, size] = [reader.varint(), reader.varint(), reader.varint()];
  const flags = reader.version >= FIRST_VERSION_WITH_VIEW_FLAGS ? reader.varint() : 0;
  const type = VIEWS_BY_TAG.get(tag);
  const length = size / (type?.BYTES_PER_ELEMENT ?? 1);
  if (!Number.isInteger(length)) throw malformed();
  return reader.remember(construct(type, buffer, offset, flags & VIEW_FLAG.TRACKS_LENGTH ? undefined : length));
}

/** A view comes straight after its buffer. @param {Reader} reader @param {any} object */
function orView(reader, object) {
  if (!reader.accept(TAG.VIEW)) return object;
  if (!(object instanceof ArrayBuffer || object instanceof SharedArrayBuffer)) throw malformed();
  return readView(reader, object);
}

/** @param {Reader} reader @param {boolean} isResizable */
function readBuffer(reader, isResizable) {
  const length = reader.varint();
  const options = isResizable ? { maxByteLength: reader.varint() } : undefined;
  const bytes = reader.raw(length);
  const buffer = options ? construct(ArrayBuffer, length, options) : new ArrayBuffer(length);
  new Uint8Array(buffer).set(bytes);
  return buffer;
}

/** @param {Reader} reader @param {any} collection @param {number} endTag */
function readCollection(reader, collection, endTag) {
  reader.remember(collection);
  let count = 0;
  for (; !reader.accept(endTag); count += endTag === TAG.MAP_END ? 2 : 1) {
    if (endTag === TAG.MAP_END) collection.set(reader.value(), reader.value());
    else collection.add(reader.value());
  }
  reader.expectCount(count);
  return collection;
}

/** @param {Reader} reader */
function readError(reader) {
  const error = reader.remember(new (ERROR_CLASSES.find(({ tag }) => reader.accept(tag))?.type ?? Error)());
  /** @param {string} key @param {unknown} value */
  const define = (key, value) => Object.defineProperty(error, key, { value, writable: true, configurable: true });
  error.stack = undefined;
  while (!reader.accept(ERROR_PART.END)) {
    if (reader.accept(ERROR_PART.MESSAGE)) define('message', readString(reader));
    else if (reader.accept(ERROR_PART.STACK)) error.stack = readString(reader);
    else if (reader.accept(ERROR_PART.CAUSE)) define('cause', reader.value());
    else throw malformed();
  }
  return error;
}

/** @param {Reader} reader */
function readRegExp(reader) {
  const [source, bits] = [readString(reader), reader.varint()];
  if (bits >= 1 << REGEXP_FLAGS.length) throw malformed();
  return construct(RegExp, source, [...REGEXP_FLAGS].filter((_, bit) => bits & (1 << bit)).join(''));
}

/** @param {Reader} reader @param {number} tag @returns {object | undefined} An object that holds no other. */
function readLeaf(reader, tag) {
  if (tag === TAG.BUFFER || tag === TAG.RESIZABLE_BUFFER) return readBuffer(reader, tag === TAG.RESIZABLE_BUFFER);
  if (tag === TAG.TRANSFERRED_BUFFER || tag === TAG.SHARED_BUFFER) return reader.bufferOfId(reader.varint());
  if (tag === TAG.DATE) return new Date(reader.double());
  if (tag === TAG.REGEXP) return readRegExp(reader);
  if (tag === TAG.BOXED_TRUE || tag === TAG.BOXED_FALSE) return Object(tag === TAG.BOXED_TRUE);
  if (tag === TAG.BOXED_NUMBER) return Object(reader.double());
  if (tag === TAG.BOXED_BIGINT) return Object(reader.bigint());
  return tag === TAG.BOXED_STRING ? Object(readString(reader)) : undefined;
}

/** @param {Reader} reader @param {number} tag */
function readBuiltin(reader, tag) {
  if (tag === TAG.MAP) return readCollection(reader, new Map(), TAG.MAP_END);
  if (tag === TAG.SET) return readCollection(reader, new Set(), TAG.SET_END);
  if (tag === TAG.ERROR) return readError(reader);
  const object = tag === TAG.REFERENCE ? reader.objects[reader.varint()] : reader.remember(readLeaf(reader, tag));
  if (object === undefined) throw malformed();
  return orView(reader, object);
}

module.exports = { readBuiltin };
