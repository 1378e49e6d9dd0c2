'use strict';
const { defineMembers, extend } = require('../stream/base.js');
const { SyncWritable } = require('../stream/sync-writable.js');
const { getColorDepth, hasColors } = require('./colors.js');
const { checkDescriptor } = require('./descriptor.js');
const { slots, windowSize } = binding('tty');

/** @this {any} @param {number} fd @returns {any} */
function WriteStream(fd) {
  if (!(this instanceof WriteStream)) return Reflect.construct(WriteStream, [fd]);
  checkDescriptor(fd);
  SyncWritable.call(this, fd);
  if (windowSize(fd) === 0) Object.assign(this, { columns: slots[0], rows: slots[1] });
}
extend(WriteStream, SyncWritable);

defineMembers(WriteStream, {
  isTTY: true,
  getColorDepth,
  hasColors,
  getWindowSize() {
    return [this.columns, this.rows];
  },
  _refreshSize() {
    const status = windowSize(this.fd);
    if (status < 0) return void this.emit('error', require('../../runtime/errors.js').syscallError(status, 'getWindowSize'));
    if (this.columns === slots[0] && this.rows === slots[1]) return undefined;
    Object.assign(this, { columns: slots[0], rows: slots[1] });
    return void this.emit('resize');
  },
});
for (const name of ['cursorTo', 'moveCursor', 'clearLine', 'clearScreenDown']) {
  /** @type {any} */ (WriteStream.prototype)[name] = function (/** @type {unknown[]} */ ...args) {
    return Reflect.get(require('../readline/cursor.js'), name)(this, ...args);
  };
}

module.exports = { WriteStream };
