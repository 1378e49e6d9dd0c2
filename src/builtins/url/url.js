// The URL class. C parses; an instance holds the serialisation and the places of its parts (see formats/url/url.h).
'use strict';
const { defineInspection, defineInterface, requireArguments, toText } = require('../web/interface.js');
const native = binding('url');
const { slots, constants } = native;

/** @param {string} input @param {string} [base] */
function invalidUrl(input, base) {
  const error = Object.assign(new TypeError('Invalid URL'), { code: 'ERR_INVALID_URL', input });
  return base === undefined ? error : Object.assign(error, { base });
}

/** @param {unknown} base */
const baseText = (base) => (base === undefined ? undefined : toText(base));

const WITH_ORIGIN = ['http:', 'https:', 'ws:', 'wss:', 'ftp:'];
const SHOWN = 'href origin protocol username password host hostname port pathname search searchParams hash'.split(' ');
const PARSED = Symbol('the base argument when the URL has just been parsed');

class URL {
  #href = '';
  #schemeEnd = 0;
  #usernameEnd = 0;
  #hostStart = 0;
  #hostEnd = 0;
  #pathStart = 0;
  #queryStart = 0;
  #fragmentStart = 0;
  /** @type {import('./search-params.js').Link | undefined} */
  #link;

  /** @param {any} input @param {unknown} [base] */
  constructor(input, base = undefined) {
    requireArguments(arguments.length, 'url');
    if (base === PARSED) {
      this.#adopt(input);
      return;
    }
    const text = toText(input);
    const against = baseText(base);
    const href = native.parse(text, against);
    if (href === undefined) throw invalidUrl(text, against);
    this.#adopt(href);
  }

  /** @param {unknown} input @param {unknown} [base] */
  static parse(input, base = undefined) {
    requireArguments(arguments.length, 'url');
    const href = native.parse(toText(input), baseText(base));
    return href === undefined ? null : new URL(href, PARSED);
  }

  /** @param {unknown} input @param {unknown} [base] @returns {boolean} */
  static canParse(input, base = undefined) {
    requireArguments(arguments.length, 'url');
    return native.canParse(toText(input), baseText(base));
  }

  /** @param {unknown} blob @returns {string} */
  static createObjectURL(blob) {
    return require('../blob/object-urls.js').createObjectURL(blob);
  }

  /** @param {unknown} url */
  static revokeObjectURL(url) {
    requireArguments(arguments.length, 'url');
    require('../blob/object-urls.js').revokeObjectURL(`${url}`);
  }

  /** @param {string} href What the binding has just returned. */
  #adopt(href) {
    this.#href = href;
    this.#schemeEnd = slots[0] | 0;
    this.#usernameEnd = slots[1] | 0;
    this.#hostStart = slots[2] | 0;
    this.#hostEnd = slots[3] | 0;
    this.#pathStart = slots[4] | 0;
    this.#queryStart = slots[5] | 0;
    this.#fragmentStart = slots[6] | 0;
  }

  /** Changes to searchParams are written when next needed, so that many of them take linear time. */
  #current() {
    const query = this.#link?.takeChanges();
    if (query !== undefined) {
      const head = this.#href.slice(0, this.#queryStart) + (query && `?${query}`);
      this.#href = head + this.#href.slice(this.#fragmentStart);
      this.#fragmentStart = head.length;
    }
    return this.#href;
  }

  /** @param {number} field @param {string} value */
  #set(field, value) {
    const href = native.set(this.#current(), field, value);
    if (href !== undefined) this.#adopt(href);
  }

  /** @param {number} start @param {number} end */
  #marked(start, end) {
    return end - start > 1 ? this.#href.slice(start, end) : '';
  }

  #search() {
    this.#current();
    return this.#marked(this.#queryStart, this.#fragmentStart);
  }

  #host() {
    return this.#hostStart === this.#hostEnd ? '' : this.#href.slice(this.#hostStart, this.#pathStart);
  }

  toString() {
    return this.#current();
  }

  get href() {
    return this.#current();
  }
  set href(value) {
    const text = toText(value);
    const href = native.parse(text);
    if (href === undefined) throw invalidUrl(text);
    this.#adopt(href);
    this.#link?.reset(this.#marked(this.#queryStart, this.#fragmentStart));
  }

  /** @returns {string} */
  get origin() {
    const protocol = this.#href.slice(0, this.#schemeEnd);
    if (WITH_ORIGIN.includes(protocol)) return `${protocol}//${this.#host()}`;
    const inner = protocol === 'blob:' ? URL.parse(this.pathname) : null;
    return inner?.protocol === 'http:' || inner?.protocol === 'https:' ? inner.origin : 'null';
  }

  get protocol() {
    return this.#href.slice(0, this.#schemeEnd);
  }
  set protocol(value) {
    this.#set(constants.URL_PROTOCOL, toText(value));
  }

  get username() {
    return this.#href.slice(this.#schemeEnd + 2, this.#usernameEnd);
  }
  set username(value) {
    this.#set(constants.URL_USERNAME, toText(value));
  }

  get password() {
    return this.#href.slice(this.#usernameEnd + 1, this.#hostStart - 1);
  }
  set password(value) {
    this.#set(constants.URL_PASSWORD, toText(value));
  }

  get host() {
    return this.#host();
  }
  set host(value) {
    this.#set(constants.URL_HOST, toText(value));
  }

  get hostname() {
    return this.#href.slice(this.#hostStart, this.#hostEnd);
  }
  set hostname(value) {
    this.#set(constants.URL_HOSTNAME, toText(value));
  }

  get port() {
    return this.#hostStart === this.#hostEnd ? '' : this.#href.slice(this.#hostEnd + 1, this.#pathStart);
  }
  set port(value) {
    this.#set(constants.URL_PORT, toText(value));
  }

  get pathname() {
    return this.#href.slice(this.#pathStart, this.#queryStart);
  }
  set pathname(value) {
    this.#set(constants.URL_PATHNAME, toText(value));
  }

  get search() {
    return this.#search();
  }
  set search(value) {
    this.#set(constants.URL_SEARCH, toText(value));
    this.#link?.reset(this.#search());
  }

  get searchParams() {
    this.#link ??= new (require('./search-params.js').Link)(this.#search());
    return this.#link.params;
  }

  get hash() {
    const { length } = this.#current();
    return this.#marked(this.#fragmentStart, length);
  }
  set hash(value) {
    this.#set(constants.URL_HASH, toText(value));
  }

  toJSON() {
    return this.#current();
  }
}

defineInterface(URL);
defineInspection(URL, SHOWN);

module.exports = { URL, invalidUrl };
