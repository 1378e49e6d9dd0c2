'use strict';
const { setImmediate } = require('timers');
const { illegalConstructor, invalidArgValue, missingArgs } = require('../../runtime/errors.js');
const { validateArray, validateFunction, validateObject } = require('../../runtime/validate.js');
const { INTERNAL } = require('./entries.js');
const { getEntriesByType, searchesOf, subscribers } = require('./timeline.js');

/** @typedef {import('./timeline.js').Entry} Entry */

// As the standard has it, observing any other type is no error and gives nothing.
const SUPPORTED_TYPES = Object.freeze(['function', 'mark', 'measure', 'resource']);

class PerformanceObserverEntryList {
  #searches;

  /** @param {unknown} key @param {Entry[]} entries */
  constructor(key = undefined, entries = []) {
    if (key !== INTERNAL) throw illegalConstructor();
    this.#searches = searchesOf(() => entries);
  }

  getEntries() {
    return this.#searches.getEntries();
  }

  /** @param {unknown[]} args */
  getEntriesByName(...args) {
    return this.#searches.getEntriesByName(...args);
  }

  /** @param {unknown[]} args */
  getEntriesByType(...args) {
    return this.#searches.getEntriesByType(...args);
  }
}

class PerformanceObserver {
  #callback;
  /** @type {Set<string>} */
  #types = new Set();
  /** @type {Entry[]} */
  #waiting = [];

  #receive = (/** @type {Entry} */ entry) => {
    if (!this.#types.has(entry.entryType) || this.#waiting.push(entry) > 1) return;
    setImmediate(() => {
      if (this.#waiting.length > 0) this.#callback(new PerformanceObserverEntryList(INTERNAL, this.takeRecords()), this);
    });
  };

  /** @param {Function} callback */
  constructor(callback) {
    validateFunction(callback, 'callback');
    this.#callback = callback;
  }

  /** @param {{ entryTypes?: string[], type?: string, buffered?: boolean }} options */
  observe(options = {}) {
    validateObject(options, 'options');
    const { entryTypes, type, buffered } = options;
    if (entryTypes === undefined && type === undefined) throw missingArgs('options.entryTypes', 'options.type');
    if (entryTypes !== undefined && type !== undefined)
      throw invalidArgValue('options.entryTypes', entryTypes, 'can not be set with options.type together');
    if (type === undefined) validateArray(entryTypes, 'options.entryTypes');
    this.#types = type === undefined ? new Set(entryTypes) : this.#types.add(type);
    subscribers.add(this.#receive);
    if (buffered && type !== undefined) getEntriesByType(type).forEach(this.#receive);
  }

  disconnect() {
    subscribers.delete(this.#receive);
    this.#types.clear();
    this.#waiting = [];
  }

  takeRecords() {
    return this.#waiting.splice(0);
  }

  static get supportedEntryTypes() {
    return SUPPORTED_TYPES;
  }
}

module.exports = { PerformanceObserver, PerformanceObserverEntryList };
