// For any builtin: Buffers made without the checks of the public functions, which a program may also have replaced.
'use strict';
const { Buffer } = require('./class.js');
const { Bytes, allocate, allocateUnpooled, fromString, isPool } = require('./memory.js');

/**
 * A Buffer over an ArrayBuffer, such as js_array_buffer gives.
 * @param {ArrayBufferLike} [memory] @param {number} [offset] @param {number} [length]
 * @returns {any}
 */
const bufferOver = (memory, offset, length) => new Bytes(memory, offset, length);

/** @param {ArrayBufferView} view @returns {any} A Buffer over the same bytes. */
const bufferOfView = (view) => (view instanceof Bytes ? view : new Bytes(view.buffer, view.byteOffset, view.byteLength));

module.exports = { Buffer, allocate, allocateUnpooled, bufferOfView, bufferOver, fromString, isPool };
