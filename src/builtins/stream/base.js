// The class that all streams extend, and the means to define them. Programs call these constructors without `new`.
'use strict';
const EventEmitter = require('events');

/** @param {Function} type @param {Function} base */
function extend(type, base) {
  Object.setPrototypeOf(type, base);
  Object.setPrototypeOf(type.prototype, base.prototype);
}

/**
 * Methods are enumerable, as packages that copy them expect, and accessors are not.
 * @param {Function} type
 * @param {Record<string | symbol, any> & ThisType<any>} members
 */
function defineMembers({ prototype }, members) {
  for (const key of Reflect.ownKeys(members)) {
    const member = /** @type {PropertyDescriptor} */ (Object.getOwnPropertyDescriptor(members, key));
    member.enumerable = member.get === undefined;
    Object.defineProperty(prototype, key, member);
  }
}

/** @param {ArrayBufferView} view */
const asBuffer = (view) => require('buffer').Buffer.from(view.buffer, view.byteOffset, view.byteLength);

/** @this {any} @param {object} [options] */
function Stream(options) {
  EventEmitter.call(this, options);
}
extend(Stream, EventEmitter);

/** @param {any} destination @param {{ end?: boolean }} [options] */
Stream.prototype.pipe = function pipe(destination, options) {
  return require('./classic.js').pipe(this, destination, options);
};

module.exports = { Stream, asBuffer, defineMembers, extend };
