// The functions of node:buffer that are not part of Buffer.
'use strict';
const { checkBytes, checkedBinary, errors } = require('./checks.js');
const { ASCII, BASE64, LATIN1, UTF8, UTF16LE, findEncoding } = require('./encodings.js');
const { fromString } = require('./memory.js');
const native = binding('buffer');

/** @param {Uint8Array} bytes @param {number} id @returns {string} */
const decode = (bytes, id) => native.toString(bytes, 0, bytes.length, id);

/** @param {string} message */
function invalidCharacter(message) {
  return new (require('builtins/web/dom-exception').DOMException)(message, 'InvalidCharacterError');
}

/** @param {unknown} input */
function btoa(input) {
  if (arguments.length === 0) throw errors().missingArgs('input');
  const text = `${input}`;
  if (!isLatin1(text)) throw invalidCharacter('Invalid character');
  return decode(fromString(text, LATIN1), BASE64);
}

/** @param {unknown} input */
function atob(input) {
  if (arguments.length === 0) throw errors().missingArgs('input');
  const text = `${input}`;
  let bytes;
  try {
    bytes = /** @type {any} */ (Uint8Array).fromBase64(text);
  } catch {
    const onlyLengthIsWrong = /^[\w+/\t\n\f\r ]*$/.test(text) && !text.includes('_');
    throw invalidCharacter(onlyLengthIsWrong ? 'The string to be decoded is not correctly encoded.' : 'Invalid character');
  }
  return decode(bytes, LATIN1);
}

/** @param {string} input */
function isLatin1(input) {
  require('../../runtime/validate.js').validateString(input, 'input');
  return !/[\u0100-\uffff]/.test(input);
}

/** @param {unknown} input @returns {boolean} */
const isUtf8 = (input) => native.isUtf8(checkedBinary(input));

/** @param {unknown} input @returns {boolean} */
const isAscii = (input) => native.isAscii(checkedBinary(input));

/** @param {string} code @param {number} errno ICU's name and number for the failure. */
const transcodeError = (code, errno) => Object.assign(new Error(`Unable to transcode Buffer [${code}]`), { code, errno });

/** @param {Uint8Array} source @param {string} fromEncoding @param {string} toEncoding */
function transcode(source, fromEncoding, toEncoding) {
  checkBytes(source, 'source');
  const [from, to] = [fromEncoding, toEncoding].map((name) => findEncoding(name || 'utf8'));
  if (source.length === 0) return fromString('', LATIN1);
  if (Math.min(from, to) < 0 || Math.max(from, to) > ASCII) throw transcodeError('U_ILLEGAL_ARGUMENT_ERROR', 1);
  if (from === UTF8 && to === UTF16LE && !native.isUtf8(source)) throw transcodeError('U_INVALID_CHAR_FOUND', 10);
  const text = decode(source, from === ASCII ? LATIN1 : from);
  return fromString(to < LATIN1 ? text : text.replace(to === ASCII ? /[^\0-\x7f]/gu : /[^\0-\xff]/gu, '?'), to);
}

module.exports = { atob, btoa, isAscii, isLatin1, isUtf8, transcode };
