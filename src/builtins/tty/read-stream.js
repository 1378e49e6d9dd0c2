'use strict';
const { Socket } = require('net');
const { defineMembers, extend } = require('../stream/base.js');
const { checkDescriptor } = require('./descriptor.js');

/** @this {any} @param {number} fd @param {object} [options] @returns {any} */
function ReadStream(fd, options) {
  if (!(this instanceof ReadStream)) return Reflect.construct(ReadStream, [fd, options]);
  checkDescriptor(fd);
  // It reads no further ahead than it is asked to, so that a child process gets the keys meant for it.
  Socket.call(this, { readableHighWaterMark: 0, manualStart: true, ...options, fd });
  Object.assign(this, { isRaw: false, isTTY: true });
}
extend(ReadStream, Socket);

defineMembers(ReadStream, {
  /** @param {unknown} mode */
  setRawMode(mode) {
    const status = this._handle ? binding('tty').setRawMode(this._handle.native, mode) : 0;
    if (status < 0) this.emit('error', require('../../runtime/errors.js').syscallError(status, 'setRawMode'));
    else this.isRaw = Boolean(mode);
    return this;
  },
});

module.exports = { ReadStream };
