'use strict';
const { INSPECT, defineInterface, definePairIteration, requireArguments, toUsv } = require('../web/interface.js');
const { File, isBlob } = require('../blob/index.js');

/** @param {unknown} value @param {unknown} filename */
function entryValue(value, filename) {
  if (!isBlob(value)) {
    if (filename !== undefined) throw require('../../runtime/errors.js').invalidArgType('value', 'Blob', value);
    return toUsv(value);
  }
  if (!(value instanceof File)) return new File([value], filename === undefined ? 'blob' : filename, { type: value.type });
  return filename === undefined ? value : new File([value], filename, { type: value.type, lastModified: value.lastModified });
}

class FormData {
  /** @type {any[]} Names and values in turn. */
  #list = [];

  static {
    definePairIteration(FormData, (/** @type {any} */ form) => form.#list);
  }

  /** @param {unknown} [form] */
  constructor(form = undefined) {
    if (form !== undefined) throw require('../../runtime/errors.js').invalidArgValue('form', form, 'must be undefined');
  }

  /** @param {string} name */
  #indexOf(name) {
    return this.#list.findIndex((item, at) => at % 2 === 0 && item === name);
  }

  /** @param {string} name @param {number} from */
  #remove(name, from) {
    this.#list = this.#list.filter((_, at, list) => at < from || list[at - (at % 2)] !== name);
  }

  /** @param {unknown} name @param {unknown} value @param {unknown} [filename] */
  append(name, value, filename = undefined) {
    requireArguments(arguments.length, 'name', 'value');
    this.#list.push(toUsv(name), entryValue(value, filename));
  }

  /** @param {unknown} name */
  delete(name) {
    requireArguments(arguments.length, 'name');
    this.#remove(toUsv(name), 0);
  }

  /** @param {unknown} name */
  get(name) {
    requireArguments(arguments.length, 'name');
    const at = this.#indexOf(toUsv(name));
    return at < 0 ? null : this.#list[at + 1];
  }

  /** @param {unknown} name */
  getAll(name) {
    requireArguments(arguments.length, 'name');
    const wanted = toUsv(name);
    return this.#list.filter((_, at, list) => at % 2 === 1 && list[at - 1] === wanted);
  }

  /** @param {unknown} name */
  has(name) {
    requireArguments(arguments.length, 'name');
    return this.#indexOf(toUsv(name)) >= 0;
  }

  /** @param {unknown} name @param {unknown} value @param {unknown} [filename] */
  set(name, value, filename = undefined) {
    requireArguments(arguments.length, 'name', 'value');
    const key = toUsv(name);
    const entry = entryValue(value, filename);
    const found = this.#indexOf(key);
    const at = found < 0 ? this.#list.push(key) - 1 : found;
    this.#list[at + 1] = entry;
    if (found >= 0) this.#remove(key, at + 2);
  }

  /** @param {number} depth @param {object} options */
  [INSPECT](depth, options) {
    const groups = Map.groupBy(/** @type {Iterable<[string, unknown]>} */ (/** @type {unknown} */ (this)), ([name]) => name);
    const fields = Array.from(groups, ([name, pairs]) => [name, pairs.length > 1 ? pairs.map((pair) => pair[1]) : pairs[0][1]]);
    return `FormData ${require('util').inspect(Object.fromEntries(fields), { ...options, depth: Math.max(depth, 0) })}`;
  }
}

defineInterface(FormData);

module.exports = { FormData };
