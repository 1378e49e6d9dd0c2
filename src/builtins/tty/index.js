'use strict';
const { defineLazy } = require('../../runtime/lazy.js');

/** @param {any} fd */
const isatty = (fd) => Number.isInteger(fd) && fd >= 0 && fd < 2 ** 31 && binding('tty').kindOf(fd) === 'tty';

module.exports = { isatty };
defineLazy(module.exports, 'ReadStream', () => require('./read-stream.js').ReadStream);
defineLazy(module.exports, 'WriteStream', () => require('./write-stream.js').WriteStream);
