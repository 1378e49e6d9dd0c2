// The Headers class, and the list behind it.
'use strict';
const { INSPECT, defineInterface, definePairIteration, requireArguments } = require('../web/interface.js');

const TOKEN = /^[\w!#$%&'*+.^`|~-]+$/;

/** @param {unknown} value */
function toByteString(value) {
  const text = `${value}`;
  const at = text.search(/[^\0-\xff]/);
  if (at < 0) return text;
  const problem = `the character at index ${at} has a value of ${text.charCodeAt(at)} which is greater than 255`;
  throw new TypeError(`Cannot convert argument to a ByteString because ${problem}.`);
}

/** @param {unknown} name @param {string} method */
function toName(name, method) {
  const text = `${name}`;
  if (TOKEN.test(text)) return text;
  throw new TypeError(`Headers.${method}: "${toByteString(text)}" is an invalid header name.`);
}

/** @param {unknown} value @param {string} method */
function toValue(value, method) {
  const text = toByteString(value);
  let start = 0;
  let end = text.length;
  while (start < end && ' \t\r\n'.includes(text[start])) start++;
  while (start < end && ' \t\r\n'.includes(text[end - 1])) end--;
  const trimmed = text.slice(start, end);
  if (/[\0\r\n]/.test(trimmed)) throw new TypeError(`Headers.${method}: "${trimmed}" is an invalid header value.`);
  return trimmed;
}

/** @typedef {{ name: string, value: string, cookies?: string[] }} Field Never changed, so lists share them. */

/** Its callers have checked names and values. A `key` is a name in lower case. */
class HeaderList {
  /** @type {Map<string, Field> | undefined} */
  #fields;
  #received;
  /** @type {string[] | undefined} */
  #sorted;
  isImmutable = false;

  /** @param {string} [received] Names and values in turn, each followed by a line feed. They are split on first use. */
  constructor(received = '') {
    this.#received = received;
  }

  get fields() {
    if (this.#fields !== undefined) return this.#fields;
    this.#fields = new Map();
    const lines = this.#received.split('\n');
    for (let at = 0; at + 1 < lines.length; at += 2) this.append(lines[at], lines[at + 1]);
    return this.#fields;
  }

  /** @param {string} key */
  get(key) {
    return this.fields.get(key)?.value ?? null;
  }

  /** @param {string} name @param {string} value */
  set(name, value) {
    const key = name.toLowerCase();
    this.fields.set(key, { name, value, cookies: key === 'set-cookie' ? [value] : undefined });
    this.#sorted = undefined;
  }

  /** @param {string} name @param {string} value */
  append(name, value) {
    const key = name.toLowerCase();
    const earlier = this.fields.get(key);
    if (earlier === undefined) return this.set(name, value);
    const joined = `${earlier.value}${key === 'cookie' ? ';' : ','} ${value}`;
    this.fields.set(key, { name: earlier.name, value: joined, cookies: earlier.cookies?.concat(value) });
    this.#sorted = undefined;
  }

  /** @param {string} key */
  delete(key) {
    this.fields.delete(key);
    this.#sorted = undefined;
  }

  /** @returns {string[]} Keys and values in turn, as iteration gives them. */
  sorted() {
    return (this.#sorted ??= [...this.fields]
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .flatMap(([key, { value, cookies }]) => cookies?.flatMap((cookie) => [key, cookie]) ?? [key, value]));
  }

  /** @returns A list that can be changed. */
  copy() {
    const copy = new HeaderList();
    copy.#fields = new Map(this.fields);
    return copy;
  }
}

/** @param {any} init @returns {HeaderList} */
function headerListOf(init) {
  if (isHeaders(init) && Reflect.get(init, Symbol.iterator) === entries) return listOf(init).copy();
  const list = new HeaderList();
  if (init === undefined) return list;
  if (Object(init) !== init)
    throw new TypeError('Headers constructor: the argument must be an iterable of pairs, or a record.');
  if (init[Symbol.iterator] == null) {
    for (const name of Object.keys(init)) list.append(toName(name, 'append'), toValue(init[name], 'append'));
    return list;
  }
  for (const entry of init) {
    const pair = Object(entry) === entry ? [...entry] : [entry];
    if (pair.length !== 2)
      throw new TypeError(`Headers constructor: expected name/value pair to be length 2, found ${pair.length}.`);
    list.append(toName(pair[0], 'append'), toValue(pair[1], 'append'));
  }
  return list;
}

/** @type {(value: unknown) => value is Headers} */
let isHeaders;
/** @type {(headers: any) => HeaderList} */
let listOf;

class Headers {
  #list;

  static {
    isHeaders = (value) => typeof value === 'object' && value !== null && #list in value;
    listOf = (headers) => headers.#list;
  }

  /** @param {unknown} [init] Given a HeaderList, it becomes a view of that. */
  constructor(init = undefined) {
    this.#list = init instanceof HeaderList ? init : headerListOf(init);
  }

  get #changeable() {
    if (this.#list.isImmutable) throw new TypeError('immutable');
    return this.#list;
  }

  /** @param {unknown} name @param {unknown} value */
  append(name, value) {
    requireArguments(arguments.length, 'name', 'value');
    this.#changeable.append(toName(name, 'append'), toValue(value, 'append'));
  }

  /** @param {unknown} name */
  delete(name) {
    requireArguments(arguments.length, 'name');
    this.#changeable.delete(toName(name, 'delete').toLowerCase());
  }

  /** @param {unknown} name */
  get(name) {
    requireArguments(arguments.length, 'name');
    return this.#list.get(toName(name, 'get').toLowerCase());
  }

  /** @param {unknown} name */
  has(name) {
    requireArguments(arguments.length, 'name');
    return this.#list.fields.has(toName(name, 'has').toLowerCase());
  }

  /** @param {unknown} name @param {unknown} value */
  set(name, value) {
    requireArguments(arguments.length, 'name', 'value');
    this.#changeable.set(toName(name, 'set'), toValue(value, 'set'));
  }

  getSetCookie() {
    return [...(this.#list.fields.get('set-cookie')?.cookies ?? [])];
  }

  /** @param {number} depth @param {object} options */
  [INSPECT](depth, options) {
    const fields = Object.fromEntries(Array.from(this.#list.fields.values(), ({ name, value }) => [name, value]));
    return `Headers ${require('util').inspect(fields, { ...options, depth: Math.max(depth, 0) })}`;
  }
}

definePairIteration(Headers, (headers) => listOf(headers).sorted());
defineInterface(Headers);
const entries = Reflect.get(Headers.prototype, Symbol.iterator);

module.exports = { HeaderList, Headers, TOKEN, headerListOf, toByteString };
