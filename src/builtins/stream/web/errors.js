// The streams library is built to make its errors with these, which add Node's codes.
'use strict';

/** @type {[RegExp, string][]} */
const CODES = [
  [/can only be used on/, 'ERR_INVALID_THIS'],
  [/^Illegal constructor/, 'ERR_ILLEGAL_CONSTRUCTOR'],
  [/is not iterable/, 'ERR_ARG_NOT_ITERABLE'],
  [
    /is not an? (function|object|\w+Stream|AbortSignal)|must be an? (array|Writable)|only respond with|required in/,
    'ERR_INVALID_ARG_TYPE',
  ],
  [/enumeration|^Invalid|finite|range|must be (greater|less|0)|byobRequest|size function|byte source/, 'ERR_INVALID_ARG_VALUE'],
];

/** @param {ErrorConstructor} Kind */
const withCode = (Kind) =>
  function (/** @type {string} */ message) {
    const code = CODES.find(([pattern]) => pattern.test(message))?.[1];
    const { codedError, invalidState } = require('../../../runtime/errors.js');
    return code === undefined ? invalidState(message, Kind) : codedError(Kind, code, message);
  };

module.exports = { TypeError: withCode(TypeError), RangeError: withCode(RangeError) };
