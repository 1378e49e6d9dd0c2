'use strict';
const { decodeField } = require('../url/form.js');
const { decodeToBytes, decodeToString } = binding('url');

const DEFAULT_MAX_KEYS = 1000;

/** @param {string} text @param {boolean} [decodeSpaces] */
function unescapeBuffer(text, decodeSpaces) {
  return require('buffer').Buffer.from(decodeToBytes(text, decodeSpaces));
}

/** @param {string} text @param {boolean} [decodeSpaces] @returns {string} */
function unescape(text, decodeSpaces) {
  try {
    return decodeURIComponent(text);
  } catch {
    return decodeToString(text, decodeSpaces);
  }
}

/** @param {any} value */
function escape(value) {
  const text = `${value}`;
  if (!text.isWellFormed()) throw require('../../runtime/errors.js').codedError(URIError, 'ERR_INVALID_URI', 'URI malformed');
  return encodeURIComponent(text);
}

/** @param {unknown} value */
function textOf(value) {
  if (typeof value === 'string') return value;
  return Number.isFinite(value) || typeof value === 'bigint' || typeof value === 'boolean' ? `${value}` : '';
}

/** @param {any} object @param {string} [sep] @param {string} [eq] @param {{ encodeURIComponent?: Function }} [options] */
function stringify(object, sep, eq, options) {
  if (typeof object !== 'object' || object === null) return '';
  const encode = typeof options?.encodeURIComponent === 'function' ? options.encodeURIComponent : querystring.escape;
  let query = '';
  for (const key of Object.keys(object)) {
    const prefix = encode(key) + (eq || '=');
    const values = object[key];
    for (const value of Array.isArray(values) ? values : [values]) {
      query += (query && (sep || '&')) + prefix + encode(textOf(value));
    }
  }
  return query;
}

/** @param {Function} decode A program's own. @returns {(text: string) => string} */
const fieldDecoder = (decode) => (text) => {
  try {
    return text && decode(text.replaceAll('+', '%20'));
  } catch {
    return decodeField(text);
  }
};

/**
 * @param {unknown} query @param {unknown} [sep] @param {unknown} [eq]
 * @param {{ maxKeys?: number, decodeURIComponent?: Function }} [options]
 */
function parse(query, sep, eq, options) {
  /** @type {Record<string, any>} */
  const fields = Object.create(null);
  if (typeof query !== 'string') return fields;
  const separator = String(sep || '') || '&';
  const equals = eq ? String(eq) : '=';
  const decoder = typeof options?.decodeURIComponent === 'function' ? options.decodeURIComponent : querystring.unescape;
  const decode = decoder === unescape ? decodeField : fieldDecoder(decoder);
  let room = typeof options?.maxKeys === 'number' ? (options.maxKeys > 0 ? options.maxKeys : Infinity) : DEFAULT_MAX_KEYS;

  for (let start = 0; start < query.length && room > 0; room--) {
    const next = query.indexOf(separator, start);
    const pair = query.slice(start, next < 0 ? query.length : next);
    start += pair.length + separator.length;
    if (pair === '') continue;
    const split = pair.indexOf(equals);
    const key = decode(split < 0 ? pair : pair.slice(0, split));
    const value = split < 0 ? '' : decode(pair.slice(split + equals.length));
    const earlier = fields[key];
    if (Array.isArray(earlier)) earlier.push(value);
    else fields[key] = earlier === undefined ? value : [earlier, value];
  }
  return fields;
}

// Programs may replace `escape` and `unescape` here.
const querystring = { unescapeBuffer, unescape, escape, stringify, encode: stringify, parse, decode: parse };

module.exports = querystring;
