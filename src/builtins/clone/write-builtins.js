// Writes the objects that are neither plain nor arrays. It reads their inner state, whatever a program has put on top of it.
'use strict';
const { isShared } = require('../../engine/handover.js');
const { adoptError } = require('../../runtime/stacks.js');
const { ERROR_PART, REGEXP_FLAGS, TAG, VIEW_FLAG, errorClasses, viewClasses } = require('./wire.js');
const { classOf } = binding('introspection');
const { apply, getOwnPropertyDescriptor, getPrototypeOf } = Reflect;

/** @typedef {import('./writer.js').Writer} Writer */

const ERROR_CLASSES = errorClasses();
const typedArrayPrototype = /** @type {object} */ (getPrototypeOf(Uint8Array.prototype));
const types = () => require('util/types');

/** @param {unknown} value */
const tagOf = (value) => Object.prototype.toString.call(value).slice('[object '.length, -1);

/** As V8 names it in an error. @param {any} value */
function describe(value) {
  if (typeof value === 'symbol') return value.toString();
  if (types().isProxy(value)) return '#<Object>';
  return typeof value === 'function' ? Function.prototype.toString.call(value) : `#<${tagOf(value)}>`;
}

/** @param {object} prototype @returns {Function[]} */
const gettersOf = (prototype) =>
  ['buffer', 'byteOffset', 'byteLength'].map((name) => /** @type {any} */ (getOwnPropertyDescriptor(prototype, name)).get);

const nameOfView = /** @type {any} */ (getOwnPropertyDescriptor(typedArrayPrototype, Symbol.toStringTag)).get;
const [TYPED_ARRAY_GETTERS, DATA_VIEW_GETTERS] = [typedArrayPrototype, DataView.prototype].map(gettersOf);
const VIEWS_BY_NAME = new Map(viewClasses().map((known) => [known.name, known]));

/** @param {ArrayBufferView} view */
function partsOfView(view) {
  const name = nameOfView.call(view);
  const get = name === undefined ? DATA_VIEW_GETTERS : TYPED_ARRAY_GETTERS;
  const { tag, type } = /** @type {any} */ (VIEWS_BY_NAME.get(name ?? 'DataView'));
  return { tag, type, buffer: get[0].call(view), offset: get[1].call(view), size: get[2].call(view) };
}

/** No API tells, so the buffer is grown for a moment where it can be. @param {ArrayBufferView} view @param {any} parts */
function tracksLength(view, { buffer, offset, size, type }) {
  const [length, step] = [buffer.byteLength, type.BYTES_PER_ELEMENT ?? 1];
  if (length - offset - size >= step) return false;
  if (!buffer.resizable || length + step > buffer.maxByteLength) return true;
  buffer.resize(length + step);
  const tracks = view.byteLength > size;
  buffer.resize(length);
  return tracks;
}

/** @param {Writer} writer @param {ArrayBufferView} view */
function writeView(writer, view) {
  const parts = partsOfView(view);
  let { buffer, offset } = parts;
  const flags =
    (buffer.resizable ? VIEW_FLAG.RESIZABLE : 0) |
    ((buffer.resizable || buffer.growable) && tracksLength(view, parts) ? VIEW_FLAG.TRACKS_LENGTH : 0);
  // The rest of the pool holds other Buffers' data.
  if (require.loaded('builtins/buffer/memory')?.isPool(buffer))
    [buffer, offset] = [buffer.slice(offset, offset + parts.size), 0];
  writer.value(buffer);
  writer.remember(view);
  writer.tagged(TAG.VIEW, parts.tag);
  writer.varint(offset);
  writer.varint(parts.size);
  writer.varint(flags);
}

/** @param {Writer} writer @param {any} buffer @param {boolean} shared */
function writeBuffer(writer, buffer, shared) {
  if (!shared && buffer.detached) throw writer.errorFor('An ArrayBuffer is detached and could not be cloned.');
  const id = writer.idOfBuffer(buffer, shared);
  if (id !== undefined) return writer.tagged(shared ? TAG.SHARED_BUFFER : TAG.TRANSFERRED_BUFFER, id);
  if (shared) throw writer.errorFor('#<SharedArrayBuffer> could not be cloned.');
  const bytes = new Uint8Array(buffer);
  writer.tagged(buffer.resizable ? TAG.RESIZABLE_BUFFER : TAG.BUFFER, bytes.length);
  if (buffer.resizable) writer.varint(buffer.maxByteLength);
  return writer.raw(bytes);
}

/** @param {Writer} writer @param {any} collection */
function writeCollection(writer, collection, isMap = false) {
  // A getter that runs meanwhile may change the collection.
  /** @type {unknown[]} */
  const items = [];
  if (isMap) Map.prototype.forEach.call(collection, (value, key) => items.push(key, value));
  else Set.prototype.forEach.call(collection, (value) => items.push(value));
  writer.byte(isMap ? TAG.MAP : TAG.SET);
  for (let at = 0; at < items.length; at++) writer.value(items[at]);
  writer.tagged(isMap ? TAG.MAP_END : TAG.SET_END, items.length);
}

/** @param {Writer} writer @param {Error} error */
function writeError(writer, error) {
  const { name, stack } = adoptError(error);
  const [message, cause] = ['message', 'cause'].map((key) => getOwnPropertyDescriptor(error, key));
  writer.byte(TAG.ERROR);
  for (const known of ERROR_CLASSES) if (known.name === name) writer.byte(known.tag);
  /** @param {number} tag @param {unknown} value */
  const writePart = (tag, value) => (writer.byte(tag), writer.value(value));
  if (message && 'value' in message) writePart(ERROR_PART.MESSAGE, `${message.value}`);
  if (typeof stack === 'string') writePart(ERROR_PART.STACK, stack);
  if (cause && 'value' in cause) writePart(ERROR_PART.CAUSE, cause.value);
  writer.byte(ERROR_PART.END);
}

/** @param {Writer} writer @param {RegExp} regexp */
function writeRegExp(writer, regexp) {
  const { source, flags } = new RegExp(regexp);
  writer.byte(TAG.REGEXP);
  writer.value(source);
  writer.varint([...flags].reduce((bits, flag) => bits | (1 << REGEXP_FLAGS.indexOf(flag)), 0));
}

/** @param {{ prototype: { valueOf(): any } }} type @param {object} box */
const unbox = (type, box) => apply(type.prototype.valueOf, box, []);

/** @type {[test: string, write: (writer: Writer, object: any) => void][]} By the test in util.types. */
const WRITERS = [
  ['isDate', (writer, date) => (writer.byte(TAG.DATE), writer.double(unbox(Date, date)))],
  ['isMap', (writer, map) => writeCollection(writer, map, true)],
  ['isSet', writeCollection],
  ['isArrayBuffer', (writer, buffer) => writeBuffer(writer, buffer, isShared(buffer))],
  ['isSharedArrayBuffer', (writer, buffer) => writeBuffer(writer, buffer, true)],
  ['isNativeError', writeError],
  ['isRegExp', writeRegExp],
  ['isBooleanObject', (writer, box) => writer.byte(unbox(Boolean, box) ? TAG.BOXED_TRUE : TAG.BOXED_FALSE)],
  ['isNumberObject', (writer, box) => (writer.byte(TAG.BOXED_NUMBER), writer.double(unbox(Number, box)))],
  ['isBigIntObject', (writer, box) => writer.bigint(TAG.BOXED_BIGINT, unbox(BigInt, box))],
  ['isStringObject', (writer, box) => (writer.byte(TAG.BOXED_STRING), writer.value(unbox(String, box)))],
];

/** @type {Map<unknown, (typeof WRITERS)[number]>} What served last for each of the engine's classes, which is tried first. */
const lastWriters = new Map();

const STATEFUL_TAGS =
  /^(Promise|Symbol|Module|Native|global|Weak\w+|Finalization\w+|(Intl|WebAssembly)\..*|.*(Generator|Iterator).*)$/;

/** @param {Writer} writer @param {any} object @param {boolean} isPlain Whether it is known to have no inner state. */
function writeBuiltin(writer, object, isPlain) {
  if (isPlain) return writer.plainObject(object);
  if (ArrayBuffer.isView(object)) return writeView(writer, object);
  const tests = types();
  const type = classOf(object);
  const last = lastWriters.get(type);
  const found = last !== undefined && tests[last[0]](object) ? last : WRITERS.find(([test]) => tests[test](object));
  if (found !== undefined) {
    if (found !== last) lastWriters.set(type, found);
    writer.remember(object);
    return found[1](writer, object);
  }
  if (require.loaded('builtins/process/env')?.isEnv(object)) return writer.plainObject(object);
  if (tests.isProxy(object) || STATEFUL_TAGS.test(tagOf(object)))
    throw writer.errorFor(`${describe(object)} could not be cloned.`);
  return Array.isArray(object) ? writer.array(object) : writer.plainObject(object);
}

module.exports = { describe, partsOfView, writeBuiltin };
