// The names and values of header fields: checking them, writing them as lines, and reading them from a head.
'use strict';
const { netError } = require('../net/support.js');
const { isToken, isFieldValue } = binding('http_sender');

// What becomes of a field that a message has twice.
const JOIN = 0;
const KEEP_FIRST = 1;
const JOIN_COOKIES = 2;
const LIST = 3;

const SINGLE_FIELDS = new Set(
  [
    'age authorization content-length content-type etag expires from host if-modified-since if-unmodified-since last-modified',
    'location max-forwards proxy-authorization referer retry-after server user-agent',
  ]
    .join(' ')
    .split(' '),
);

let hasMetTrailer = false;

/** What is known of one spelling of a name. Programs use few, so each is checked and folded once. */
class FieldName {
  /** @param {string} text */
  constructor(text) {
    this.text = text;
    // As a property's name it is interned, and compares at once.
    this.key = Object.keys({ [text.toLowerCase()]: true })[0];
    this.isValid = isToken(text);
    this.repeat = SINGLE_FIELDS.has(this.key) ? KEEP_FIRST : JOIN;
    if (this.key === 'cookie') this.repeat = JOIN_COOKIES;
    if (this.key === 'set-cookie') this.repeat = LIST;
    if (this.key === 'trailer') hasMetTrailer = true;
    /** @type {unknown} The last value that it was sent with, which is often the next one too. */
    this.lastValue = '';
    this.lastLine = `${text}: \r\n`;
  }
}

const MOST_NAMES = 1024;
const LONGEST_KEPT_NAME = 64;
/** @type {Map<string, FieldName>} */
const names = new Map();

/** @param {string} text */
function learnName(text) {
  if (text.length > LONGEST_KEPT_NAME) return new FieldName(text);
  if (names.size === MOST_NAMES) names.clear();
  // A slice would keep the whole head alive.
  const name = new FieldName([...text].join(''));
  names.set(name.text, name);
  return name;
}

/** @param {string} text */
const nameOf = (text) => names.get(text) ?? learnName(text);

/** @param {unknown} text @param {string} label */
const invalidToken = (text, label) =>
  netError('ERR_INVALID_HTTP_TOKEN', `${label} must be a valid HTTP token ["${String(text)}"]`, TypeError);

/** @param {string} what @param {string} [name] */
const invalidCharacter = (what, name) =>
  netError('ERR_INVALID_CHAR', `Invalid character in ${what}${name === undefined ? '' : ` ["${name}"]`}`, TypeError);

/** @param {unknown} text */
function validNameOf(text, label = 'Header name') {
  const name = typeof text === 'string' ? nameOf(text) : undefined;
  if (!name?.isValid) throw invalidToken(text, label);
  return name;
}

/** @param {string} name @param {any} value @returns {string} The value's text. */
function validValue(name, value, what = 'header content') {
  if (value === undefined) {
    throw netError('ERR_HTTP_INVALID_HEADER_VALUE', `Invalid value "undefined" for header "${name}"`, TypeError);
  }
  const text = `${value}`;
  if (typeof value !== 'number' && !isFieldValue(text)) throw invalidCharacter(what, name);
  return text;
}

/** @param {FieldName} name @param {any} value @param {Set<string> | null} unique Names whose values share one line. */
function linesOfList(name, value, unique) {
  const isJoined = value.length > 1 && (name.repeat === JOIN_COOKIES || unique?.has(name.key));
  let lines = '';
  for (const each of isJoined ? [value.join('; ')] : value) lines += `${name.text}: ${validValue(name.text, each)}\r\n`;
  return lines;
}

/**
 * @param {FieldName} name
 * @param {unknown} value
 * @param {Set<string> | null} unique
 * @returns {string} The field as it is sent. It throws if the value cannot be.
 */
function linesOf(name, value, unique) {
  if (value === name.lastValue) return name.lastLine;
  if (Array.isArray(value)) return linesOfList(name, value, unique);
  const line = `${name.text}: ${validValue(name.text, value)}\r\n`;
  if (typeof value !== 'object') {
    name.lastValue = value;
    name.lastLine = line;
  }
  return line;
}

/**
 * @param {string} head
 * @param {number} start Where its fields, which the parser has checked, start.
 * @param {number} most How many to read.
 * @returns {string[]} Names and values in turn.
 */
function readFields(head, start, most) {
  const raw = [];
  for (let at = start; at < head.length && raw.length < 2 * most;) {
    const colon = head.indexOf(':', at);
    const lineEnd = head.indexOf('\n', colon);
    let from = colon + 1;
    let to = lineEnd;
    while (to > from && isBlank(head.charCodeAt(to - 1))) to--;
    while (from < to && isBlank(head.charCodeAt(from))) from++;
    raw.push(head.slice(at, colon), head.slice(from, to));
    at = lineEnd + 1;
  }
  return raw;
}

/** @param {number} code */
const isBlank = (code) => code === 0x20 || code === 0x0d || code === 0x09;

/** @param {Record<string, any>} fields @param {string} text @param {string} value @param {boolean | undefined} joinsAll */
function mergeField(fields, text, value, joinsAll) {
  const { key, repeat } = nameOf(text);
  const earlier = fields[key];
  if (repeat === LIST) (fields[key] ??= []).push(value);
  else if (typeof earlier !== 'string') fields[key] = value;
  else if (repeat === JOIN_COOKIES) fields[key] = `${earlier}; ${value}`;
  else if (repeat === JOIN || joinsAll) fields[key] = `${earlier}, ${value}`;
}

/** @param {unknown} list The `uniqueHeaders` option. @returns {Set<string> | null} */
const toUniqueNames = (list) => (Array.isArray(list) ? new Set(list.map((name) => name.toLowerCase())) : null);

/** @param {string} lines Few programs ever name the field, so few heads need the search. */
const mayAnnounceTrailers = (lines) => hasMetTrailer && /^trailer:/im.test(lines);

module.exports = {
  mayAnnounceTrailers,
  FieldName,
  invalidCharacter,
  invalidToken,
  isFieldValue,
  isToken,
  linesOf,
  mergeField,
  nameOf,
  readFields,
  toUniqueNames,
  validNameOf,
  validValue,
};
