// URLSearchParams, and its tie to a URL.
'use strict';
const { INSPECT, defineInterface, definePairIteration, inspectList, requireArguments, toUsv } = require('../web/interface.js');
const { decodeField, encodeField } = require('./form.js');

const errors = () => require('../../runtime/errors.js');

/** @param {string} query Well-formed. @returns {string[]} Names and values in turn. */
function parseQuery(query) {
  const list = [];
  for (let start = 0; start < query.length;) {
    const next = query.indexOf('&', start);
    const pair = query.slice(start, next < 0 ? query.length : next);
    start += pair.length + 1;
    if (pair === '') continue;
    const equals = pair.indexOf('=');
    if (equals < 0) list.push(decodeField(pair), '');
    else list.push(decodeField(pair.slice(0, equals)), decodeField(pair.slice(equals + 1)));
  }
  return list;
}

/** @param {string[]} list */
function serialize(list) {
  let query = '';
  for (let at = 0; at < list.length; at += 2) {
    query += `${at > 0 ? '&' : ''}${encodeField(list[at])}=${encodeField(list[at + 1])}`;
  }
  return query;
}

/** @param {Iterable<any>} pairs */
function listOfPairs(pairs) {
  const list = [];
  for (const pair of pairs) {
    const items = Object(pair) === pair && typeof pair[Symbol.iterator] === 'function' ? Array.from(pair, toUsv) : [];
    if (items.length !== 2) {
      throw errors().codedError(TypeError, 'ERR_INVALID_TUPLE', 'Each query pair must be an iterable [name, value] tuple');
    }
    list.push(items[0], items[1]);
  }
  return list;
}

/** @param {any} record */
function listOfRecord(record) {
  // Two keys may differ only in their lone surrogates.
  const values = new Map();
  for (const key of Reflect.ownKeys(record)) {
    if (Reflect.getOwnPropertyDescriptor(record, key)?.enumerable) values.set(toUsv(key), toUsv(record[key]));
  }
  return [...values].flat();
}

/** @param {any} init */
function listOf(init) {
  if (init === undefined || init === null) return [];
  if (Object(init) !== init) {
    const query = toUsv(init);
    return parseQuery(query[0] === '?' ? query.slice(1) : query);
  }
  const iterate = init[Symbol.iterator];
  if (iterate === undefined || iterate === null) return listOfRecord(init);
  if (typeof iterate !== 'function')
    throw errors().codedError(TypeError, 'ERR_ARG_NOT_ITERABLE', 'Query pairs must be iterable');
  return listOfPairs(init);
}

/** @typedef {{ list: string[], changed: boolean }} State */

/** @type {(params: unknown) => State} */
let stateOf;

/** @param {State} state @param {number} from @param {string} name @param {string} [value] */
function removeMatches(state, from, name, value) {
  const { list } = state;
  let kept = from;
  for (let at = from; at < list.length; at += 2) {
    if (list[at] === name && (value === undefined || list[at + 1] === value)) continue;
    list[kept++] = list[at];
    list[kept++] = list[at + 1];
  }
  list.length = kept;
  state.changed = true;
}

/** @param {string[]} list @param {string} name @param {string} [value] */
function find(list, name, value) {
  for (let at = 0; at < list.length; at += 2)
    if (list[at] === name && (value === undefined || list[at + 1] === value)) return at;
  return -1;
}

class URLSearchParams {
  /** @type {State} */
  #state;

  static {
    stateOf = (params) => {
      if (typeof params !== 'object' || params === null || !(#state in params)) throw errors().invalidThis('URLSearchParams');
      return params.#state;
    };
  }

  /** @param {unknown} [init] */
  constructor(init = undefined) {
    this.#state = { list: listOf(init), changed: false };
  }

  get size() {
    return stateOf(this).list.length / 2;
  }

  /** @param {unknown} name @param {unknown} value */
  append(name, value) {
    const state = stateOf(this);
    requireArguments(arguments.length, 'name', 'value');
    state.list.push(toUsv(name), toUsv(value));
    state.changed = true;
  }

  /** @param {unknown} name @param {unknown} [value] */
  delete(name, value = undefined) {
    const state = stateOf(this);
    requireArguments(arguments.length, 'name');
    removeMatches(state, 0, toUsv(name), value === undefined ? undefined : toUsv(value));
  }

  /** @param {unknown} name */
  get(name) {
    const { list } = stateOf(this);
    requireArguments(arguments.length, 'name');
    const at = find(list, toUsv(name));
    return at < 0 ? null : list[at + 1];
  }

  /** @param {unknown} name */
  getAll(name) {
    const { list } = stateOf(this);
    requireArguments(arguments.length, 'name');
    const wanted = toUsv(name);
    return list.filter((_, at) => at % 2 === 1 && list[at - 1] === wanted);
  }

  /** @param {unknown} name @param {unknown} [value] */
  has(name, value = undefined) {
    const { list } = stateOf(this);
    requireArguments(arguments.length, 'name');
    return find(list, toUsv(name), value === undefined ? undefined : toUsv(value)) >= 0;
  }

  /** @param {unknown} name @param {unknown} value */
  set(name, value) {
    const state = stateOf(this);
    requireArguments(arguments.length, 'name', 'value');
    const key = toUsv(name);
    const text = toUsv(value);
    const found = find(state.list, key);
    const at = found < 0 ? state.list.push(key) - 1 : found;
    state.list[at + 1] = text;
    removeMatches(state, at + 2, key);
  }

  sort() {
    const state = stateOf(this);
    const { list } = state;
    const pairs = Array.from({ length: list.length / 2 }, (_, index) => [list[index * 2], list[index * 2 + 1]]);
    state.list = pairs.sort(([a], [b]) => (a < b ? -1 : a > b ? 1 : 0)).flat();
    state.changed = true;
  }

  toString() {
    return serialize(stateOf(this).list);
  }

  /** @param {number} depth @param {any} options */
  [INSPECT](depth, options) {
    const { list } = stateOf(this);
    return inspectList(this.constructor.name, depth, options, (show) =>
      list.flatMap((name, at) => (at % 2 === 0 ? `${show(name)} => ${show(list[at + 1])}` : [])),
    );
  }
}

definePairIteration(URLSearchParams, (params) => stateOf(params).list);
defineInterface(URLSearchParams);

/** What a URL holds of its searchParams. */
class Link {
  params = new URLSearchParams();
  #state = stateOf(this.params);

  /** @param {string} search */
  constructor(search) {
    this.reset(search);
  }

  /** @param {string} search */
  reset(search) {
    this.#state.list = parseQuery(search.slice(1));
    this.#state.changed = false;
  }

  /** @returns {string | undefined} The query, if the parameters have changed since it was last taken. */
  takeChanges() {
    if (!this.#state.changed) return undefined;
    this.#state.changed = false;
    return serialize(this.#state.list);
  }
}

module.exports = { Link, URLSearchParams };
