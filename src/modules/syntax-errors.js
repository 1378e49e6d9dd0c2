// The errors for source that does not parse or link. Their stacks start with the line, and their first frame is the place.
'use strict';
const { codedError } = require('../runtime/errors.js');
const { excerpt } = require('../runtime/excerpts.js');

/**
 * @param {string} message
 * @param {string} url
 * @param {number} line
 * @param {number} column
 * @param {string} code May be empty.
 * @param {boolean} isPastLimit
 */
function errorInSource(message, url, line, column, code, isPastLimit) {
  const error = isPastLimit
    ? new RangeError(message)
    : code
      ? codedError(SyntaxError, code, message)
      : new SyntaxError(message);
  const { stack } = error;
  const header = String(error);
  if (typeof stack === 'string' && stack.startsWith(header)) {
    error.stack = `${excerpt(url, line, column)}${header}\n    at ${url}:${line}:${column}${stack.slice(header.length)}`;
  }
  return error;
}

module.exports = { errorInSource };
