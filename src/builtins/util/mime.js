// MIME types, as the WHATWG's MIME Sniffing standard parses and writes them.
'use strict';
const { codedError } = require('../../runtime/errors.js');

const NOT_IN_TOKEN = /[^!#$%&'*+\-.^_`|~A-Za-z0-9]/;
const NOT_IN_VALUE = /[^\t -~\x80-\xff]/;
const PARAMETER = /;[\t\n\r ]*([^;=]*)(?:=(?:"((?:\\[^]|[^"\\])*\\?)"?[^;]*|([^;]*)))?/gy;

/** @param {string} text */
const lowerAscii = (text) => text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());

/** @param {string} text */
function trimEnd(text) {
  let end = text.length;
  while (end > 0 && '\t\n\r '.includes(text[end - 1])) end--;
  return text.slice(0, end);
}

/** @param {string} role @param {string} whole @param {number} at */
function syntaxError(role, whole, at) {
  const message = `The MIME syntax for a ${role} in "${whole}" is invalid${at < 0 ? '' : ` at ${at}`}`;
  return codedError(TypeError, 'ERR_INVALID_MIME_SYNTAX', message);
}

/** @param {string} text @param {string} role */
function checkToken(text, role, whole = text) {
  if (text === '' || NOT_IN_TOKEN.test(text)) throw syntaxError(role, whole, text.search(NOT_IN_TOKEN));
  return text;
}

class MIMEParams {
  /** @type {Map<string, string>} */
  #values = new Map();

  /** @param {string} name */
  delete(name) {
    this.#values.delete(name);
  }
  /** @param {string} name */
  get(name) {
    return this.#values.get(name) ?? null;
  }
  /** @param {string} name */
  has(name) {
    return this.#values.has(name);
  }
  /** @param {unknown} name @param {unknown} value */
  set(name, value) {
    const [key, text] = [checkToken(`${name}`, 'parameter name'), `${value}`];
    if (NOT_IN_VALUE.test(text)) throw syntaxError('parameter value', text, text.search(NOT_IN_VALUE));
    this.#values.set(key, text);
  }
  *entries() {
    yield* this.#values;
  }
  *keys() {
    yield* this.#values.keys();
  }
  *values() {
    yield* this.#values.values();
  }
  toString() {
    /** @param {string} text */
    const quoted = (text) => (text === '' || NOT_IN_TOKEN.test(text) ? `"${text.replace(/["\\]/g, '\\$&')}"` : text);
    return Array.from(this.#values, ([name, value]) => `${name}=${quoted(value)}`).join(';');
  }
}

class MIMEType {
  #type;
  #subtype;
  #params = new MIMEParams();

  /** @param {unknown} input */
  constructor(input) {
    const whole = `${input}`;
    const parts = /^[\t\n\r ]*([^/\t\n\r ][^/]*)?(?:\/([^;]*)(.*))?/s.exec(trimEnd(whole)) ?? [];
    const [, type = '', subtype, rest] = parts;
    if (subtype === undefined) throw syntaxError('type', whole, type.search(NOT_IN_TOKEN));
    this.#type = lowerAscii(checkToken(type, 'type', whole));
    this.#subtype = lowerAscii(checkToken(trimEnd(subtype), 'subtype', whole));
    for (const [, given, quoted, bare = ''] of rest.matchAll(PARAMETER)) {
      const name = lowerAscii(given);
      const value = quoted?.replace(/\\([^])/g, '$1') ?? trimEnd(bare);
      const isValid = name !== '' && !NOT_IN_TOKEN.test(name) && !NOT_IN_VALUE.test(value) && (value !== '' || quoted === '');
      if (isValid && !this.#params.has(name)) this.#params.set(name, value);
    }
  }

  get type() {
    return this.#type;
  }
  set type(value) {
    this.#type = lowerAscii(checkToken(`${value}`, 'type'));
  }
  get subtype() {
    return this.#subtype;
  }
  set subtype(value) {
    this.#subtype = lowerAscii(checkToken(`${value}`, 'subtype'));
  }
  get essence() {
    return `${this.#type}/${this.#subtype}`;
  }
  get params() {
    return this.#params;
  }
  toString() {
    const params = MIMEParams.prototype.toString.call(this.#params);
    return `${this.#type}/${this.#subtype}${params && `;${params}`}`;
  }
}

/** @param {Function} type @param {string | symbol} alias @param {string} name */
function defineAlias({ prototype }, alias, name) {
  Object.defineProperty(prototype, alias, { value: prototype[name], writable: true, configurable: true });
}
defineAlias(MIMEParams, Symbol.iterator, 'entries');
defineAlias(MIMEParams, 'toJSON', 'toString');
defineAlias(MIMEType, 'toJSON', 'toString');

module.exports = { MIMEParams, MIMEType };
