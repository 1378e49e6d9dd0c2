// v8.serialize and v8.deserialize, and the classes behind them.
'use strict';
const { Buffer } = require('buffer');
const { Reader, malformed } = require('../clone/reader.js');
const { TAG, VERSION } = require('../clone/wire.js');
const { partsOfView } = require('../clone/write-builtins.js');
const { Writer } = require('../clone/writer.js');
const { codedError } = require('../../runtime/errors.js');

const OLDEST_VERSION = 13;

/** @param {any} view @param {string} name @returns {Uint8Array} */
function bytesOf(view, name) {
  if (!ArrayBuffer.isView(view))
    throw codedError(TypeError, 'ERR_INVALID_ARG_TYPE', `${name} must be a TypedArray or a DataView`);
  const { buffer, offset, size } = partsOfView(view);
  return new Uint8Array(buffer, offset, size);
}

/** @param {Uint8Array} bytes */
const asBuffer = (bytes) => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);

/** Leaves its choices to the methods of a Serializer, which programs override. */
class DelegatingWriter extends Writer {
  viewsAreHosts = false;
  /** @type {Map<object, number>} */
  transferred = new Map();

  /** @param {any} owner */
  constructor(owner) {
    super(new Uint8Array(128));
    this.owner = owner;
  }

  /** @param {string} message */
  errorFor(message) {
    return this.owner._getDataCloneError(message);
  }

  /** @param {object} object */
  host(object) {
    if (!this.viewsAreHosts || !ArrayBuffer.isView(object)) return false;
    this.remember(object);
    this.byte(TAG.HOST);
    this.owner._writeHostObject(object);
    return true;
  }

  /** @param {ArrayBufferLike} buffer @param {boolean} isShared */
  idOfBuffer(buffer, isShared) {
    return isShared ? this.owner._getSharedArrayBufferId?.(buffer) : this.transferred.get(buffer);
  }
}

class Serializer {
  #writer = new DelegatingWriter(this);

  writeHeader() {
    this.#writer.tagged(TAG.VERSION, VERSION);
  }
  /** @param {unknown} value */
  writeValue(value) {
    this.#writer.value(value);
    return true;
  }
  releaseBuffer() {
    const { bytes, at } = this.#writer;
    Object.assign(this.#writer, { bytes: new Uint8Array(0), at: 0 });
    return Buffer.from(bytes.buffer, 0, at);
  }
  /** @param {number} id @param {ArrayBuffer} buffer */
  transferArrayBuffer(id, buffer) {
    this.#writer.transferred.set(buffer, id >>> 0);
  }
  /** @param {number} value */
  writeUint32(value) {
    this.#writer.varint(value >>> 0);
  }
  /** @param {number} high @param {number} low */
  writeUint64(high, low) {
    let value = (BigInt(high >>> 0) << 32n) | BigInt(low >>> 0);
    for (; value > 0x7fn; value >>= 7n) this.#writer.byte(Number(value & 0x7fn) | 0x80);
    this.#writer.byte(Number(value));
  }
  /** @param {number} value */
  writeDouble(value) {
    this.#writer.double(+value);
  }
  /** @param {ArrayBufferView} source */
  writeRawBytes(source) {
    this.#writer.raw(bytesOf(source, 'source'));
  }
  /** @param {boolean} flag */
  _setTreatArrayBufferViewsAsHostObjects(flag) {
    this.#writer.viewsAreHosts = flag;
  }
}
Object.assign(Serializer.prototype, { _getDataCloneError: Error });

class DelegatingReader extends Reader {
  /** @type {Map<number, ArrayBufferLike>} */
  transferred = new Map();

  /** @param {any} owner @param {Uint8Array} bytes */
  constructor(owner, bytes) {
    super(bytes, bytes.length);
    this.owner = owner;
  }

  host() {
    if (typeof this.owner._readHostObject !== 'function') throw malformed();
    const id = this.objects.push(undefined) - 1;
    const object = this.owner._readHostObject();
    if (Object(object) !== object) throw codedError(TypeError, 'ERR_INVALID_ARG_TYPE', 'readHostObject must return an object');
    return (this.objects[id] = object);
  }

  /** @param {number} id */
  bufferOfId(id) {
    return this.transferred.get(id);
  }
}

/** @template T @param {string} name @param {() => T} read */
function named(name, read) {
  try {
    return read();
  } catch {
    throw new Error(`${name}() failed`);
  }
}

class Deserializer {
  #reader;

  /** @param {ArrayBufferView} buffer */
  constructor(buffer) {
    this.#reader = new DelegatingReader(this, bytesOf(buffer, 'buffer'));
    this.buffer = buffer;
  }

  readHeader() {
    const reader = this.#reader;
    reader.version = reader.accept(TAG.VERSION) ? reader.varint() : 0;
    if (reader.version >= OLDEST_VERSION && reader.version <= VERSION) return true;
    throw new Error('Unable to deserialize cloned data due to invalid or unsupported version.');
  }
  getWireFormatVersion() {
    return this.#reader.version;
  }
  readValue() {
    return this.#reader.value();
  }
  /** @param {number} id @param {ArrayBufferLike} buffer */
  transferArrayBuffer(id, buffer) {
    this.#reader.transferred.set(id >>> 0, buffer);
  }
  readUint32() {
    return named('ReadUint32', () => this.#reader.varint() >>> 0);
  }
  readUint64() {
    let value = 0n;
    for (let shift = 0n, byte = 0x80; byte > 0x7f; shift += 7n) {
      byte = named('ReadUint64', () => this.#reader.byte());
      if (shift < 64n) value |= BigInt(byte & 0x7f) << shift;
    }
    return [Number(BigInt.asUintN(32, value >> 32n)), Number(BigInt.asUintN(32, value))];
  }
  readDouble() {
    return named('ReadDouble', () => this.#reader.double());
  }
  /** @param {number} length */
  readRawBytes(length) {
    return asBuffer(named('ReadRawBytes', () => this.#reader.raw(length >>> 0)));
  }
}

/** @type {any[]} As Node numbers them. */
const VIEW_TYPES = [
  ...[Int8Array, Uint8Array, Uint8ClampedArray, Int16Array, Uint16Array, Int32Array, Uint32Array, Float32Array, Float64Array],
  ...[DataView, Buffer, BigInt64Array, BigUint64Array, Float16Array],
];

/** Writes only the bytes that a view covers, and keeps a Buffer a Buffer. */
class DefaultSerializer extends Serializer {
  constructor() {
    super();
    this._setTreatArrayBufferViewsAsHostObjects(true);
  }

  /** @param {ArrayBufferView} view */
  _writeHostObject(view) {
    const { type, size } = partsOfView(view);
    this.writeUint32(VIEW_TYPES.indexOf(view instanceof Buffer ? Buffer : type));
    this.writeUint32(size);
    this.writeRawBytes(view);
  }
}

class DefaultDeserializer extends Deserializer {
  _readHostObject() {
    const type = VIEW_TYPES[this.readUint32()];
    const { buffer } = new Uint8Array(this.readRawBytes(this.readUint32()));
    if (type === undefined || buffer.byteLength % (type.BYTES_PER_ELEMENT ?? 1) !== 0) throw malformed();
    return type === Buffer ? Buffer.from(buffer) : new type(buffer);
  }
}

/** @param {unknown} value */
function serialize(value) {
  const serializer = new DefaultSerializer();
  serializer.writeHeader();
  serializer.writeValue(value);
  return serializer.releaseBuffer();
}

/** @param {ArrayBufferView} buffer */
function deserialize(buffer) {
  const deserializer = new DefaultDeserializer(buffer);
  deserializer.readHeader();
  return deserializer.readValue();
}

module.exports = { DefaultDeserializer, DefaultSerializer, Deserializer, Serializer, deserialize, serialize };
