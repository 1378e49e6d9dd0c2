// A value as structuredClone and postMessage copy it: the objects that are transferred, then the value. Ports, shared memory,
// large buffers and long strings travel beside the bytes, as attachments.
'use strict';
const { ATTACHED_STRING, TAG } = require('./wire.js');
const { Writer } = require('./writer.js');

// From this size, copying into the bytes and out again costs more than an attachment does.
const SMALLEST_ATTACHED = 4096;
const MOST_KEPT_BYTES = 1 << 20;

/** @type {{ uncloneable?: WeakSet<object>, untransferable?: WeakSet<object> }} */
const marks = {};

const hosts = () => require('./hosts.js');

/** @param {string} message */
const dataCloneError = (message) => new (require('../web/dom-exception.js').DOMException)(message, 'DataCloneError');

class MessageWriter extends Writer {
  /** @type {any[] | undefined} */
  attachments;
  /** Whether some attachment is more than a copy, and must change hands. */
  handsOver = false;
  /** @type {Map<object, number | undefined> | undefined} The transfer list, with each buffer's place among the attachments. */
  transferred;

  /** @param {unknown} value @returns {number} */
  attach(value, handsOver = true) {
    this.handsOver ||= handsOver;
    return (this.attachments ??= []).push(value) - 1;
  }

  /** @param {string} message */
  errorFor(message) {
    return dataCloneError(message);
  }

  /** @param {object} object */
  isOrdinary(object) {
    return super.isOrdinary(object) && !marks.uncloneable?.has(object);
  }

  /** @param {string} string */
  longString(string) {
    if (string.length < SMALLEST_ATTACHED) return super.longString(string);
    this.tagged(TAG.HOST, ATTACHED_STRING);
    return this.varint(this.attach(string, false));
  }

  /** @param {any} buffer @param {boolean} isShared */
  idOfBuffer(buffer, isShared) {
    if (isShared) return this.attach(buffer);
    if (this.transferred?.has(buffer)) return this.transferred.get(buffer);
    return buffer.byteLength < SMALLEST_ATTACHED || buffer.resizable ? undefined : this.attach(copyOf(buffer), false);
  }

  /** @param {object} object */
  host(object) {
    return hosts().writeHost(this, object);
  }
}

/** @param {ArrayBuffer} buffer */
const copyOf = (buffer) => ArrayBuffer.prototype.slice.call(buffer);

/** @type {Uint8Array | undefined} Taken while a value is being written, since its getters may clone others. */
let spareBytes;

/**
 * Nothing is taken from its owner until the result is handed to a binding that has ARG_MESSAGE, which must come next.
 * @param {unknown} value
 * @param {unknown[]} [transferList]
 */
function pack(value, transferList) {
  const writer = new MessageWriter(spareBytes ?? new Uint8Array(512));
  spareBytes = undefined;
  if (transferList === undefined || transferList.length === 0) {
    writer.varint(0);
    writer.value(value);
  } else {
    hosts().writeTransferring(writer, value, transferList);
  }
  if (writer.bytes.length <= MOST_KEPT_BYTES) spareBytes = writer.bytes;
  return writer;
}

/** @param {any} list @returns {unknown[] | undefined} Undefined if it is not an iterable object. */
function itemsOf(list) {
  if (Array.isArray(list)) return [...list];
  const iterator = Object(list) === list && typeof list[Symbol.iterator] === 'function' ? list[Symbol.iterator]() : undefined;
  return typeof iterator?.next === 'function' ? [...{ [Symbol.iterator]: () => iterator }] : undefined;
}

module.exports = { dataCloneError, itemsOf, marks, pack };
