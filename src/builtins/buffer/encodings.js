// For any builtin: the names of Buffer's encodings, and the numbers that C knows them by (ARG_ENCODING in text.h).
'use strict';

// In the order of base/encoding.h.
const NAMES = ['utf8', 'utf16le', 'latin1', 'ascii', 'base64', 'base64url', 'hex'];
const [UTF8, UTF16LE, LATIN1, ASCII, BASE64, BASE64URL, HEX] = NAMES.keys();

/** @param {unknown} name @returns {number} */
function lookUp(name) {
  if (name === 'utf8' || name === 'utf-8') return UTF8;
  if (name === 'hex') return HEX;
  if (name === 'base64') return BASE64;
  if (name === 'latin1' || name === 'binary') return LATIN1;
  if (name === 'ascii') return ASCII;
  if (name === 'base64url') return BASE64URL;
  return name === 'utf16le' || name === 'ucs2' || name === 'utf-16le' || name === 'ucs-2' ? UTF16LE : -1;
}

/** @param {unknown} name In any case. @returns {number} -1 if it names no encoding. */
function findEncoding(name) {
  const id = lookUp(name);
  return id >= 0 ? id : lookUp(String(name).toLowerCase());
}

/** @param {unknown} name UTF-8 if left out. @returns {number} Throws ERR_UNKNOWN_ENCODING. */
function encodingId(name) {
  const id = name === undefined || name === null || name === '' ? UTF8 : findEncoding(name);
  if (id < 0) throw require('../../runtime/errors.js').unknownEncoding(name);
  return id;
}

module.exports = { ASCII, BASE64, BASE64URL, HEX, LATIN1, NAMES, UTF8, UTF16LE, encodingId, findEncoding };
