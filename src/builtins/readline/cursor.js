// The escape sequences that move a terminal's cursor and clear its screen.
'use strict';
const { nextTick } = require('../../runtime/dispatch.js');
const { validateFunction } = require('../../runtime/validate.js');

const errors = () => require('../../runtime/errors.js');

const sequences = {
  /** @param {number} x @param {number} [y] */
  cursorTo: (x, y) => (typeof y === 'number' ? `\x1b[${y + 1};${x + 1}H` : `\x1b[${x + 1}G`),
  /** @param {number} dx @param {number} dy */
  moveCursor: (dx, dy) =>
    (dx ? `\x1b[${Math.abs(dx)}${dx < 0 ? 'D' : 'C'}` : '') + (dy ? `\x1b[${Math.abs(dy)}${dy < 0 ? 'A' : 'B'}` : ''),
  /** @param {number} direction */
  clearLine: (direction) => (direction < 0 ? '\x1b[1K' : direction > 0 ? '\x1b[0K' : '\x1b[2K'),
  clearScreenDown: () => '\x1b[0J',
};

/** @param {any} stream @param {string} text @param {Function | undefined} callback @returns {boolean} */
function send(stream, text, callback) {
  if (callback !== undefined) validateFunction(callback, 'callback');
  if (stream != null && text !== '') return stream.write(text, callback);
  if (callback) nextTick(callback, null);
  return true;
}

/** @param {any} stream @param {any} x @param {any} [y] @param {Function} [callback] */
function cursorTo(stream, x, y, callback) {
  if (typeof y === 'function') [y, callback] = [undefined, y];
  if (Number.isNaN(x)) throw errors().invalidArgValue('x', x);
  if (Number.isNaN(y)) throw errors().invalidArgValue('y', y);
  if (stream != null && typeof x !== 'number' && typeof y === 'number') {
    throw errors().codedError(TypeError, 'ERR_INVALID_CURSOR_POS', 'Cannot set cursor row without setting its column');
  }
  return send(stream, typeof x === 'number' ? sequences.cursorTo(x, y) : '', callback);
}

/** @param {any} stream @param {number} dx @param {number} dy @param {Function} [callback] */
const moveCursor = (stream, dx, dy, callback) => send(stream, sequences.moveCursor(dx, dy), callback);
/** @param {any} stream @param {number} direction @param {Function} [callback] */
const clearLine = (stream, direction, callback) => send(stream, sequences.clearLine(direction), callback);
/** @param {any} stream @param {Function} [callback] */
const clearScreenDown = (stream, callback) => send(stream, sequences.clearScreenDown(), callback);

module.exports = { clearLine, clearScreenDown, cursorTo, moveCursor, sequences };
