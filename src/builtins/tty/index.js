'use strict';

/** @param {any} fd */
const isatty = (fd) => Number.isInteger(fd) && fd >= 0 && fd < 2 ** 31 && binding('tty').kindOf(fd) === 'tty';

module.exports = { isatty };
