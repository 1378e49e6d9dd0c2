// The header fields that a program has set on an outgoing message, in order.
'use strict';
const { linesOf } = require('./fields.js');

/** @typedef {import('./fields.js').FieldName} FieldName */

/** Up to here, walking the list is quicker than a table. */
const MOST_WALKED = 32;

class Field {
  /** @param {FieldName} name @param {any} value @param {string} lines */
  constructor(name, value, lines) {
    this.name = name;
    this.value = value;
    this.lines = lines;
    /** @type {Field | null} */
    this.next = null;
  }
}

class FieldList {
  constructor() {
    /** @type {Field | null} */
    this.first = null;
    /** @type {Field | null} */
    this.last = null;
    this.count = 0;
    /** @type {Map<string, Field> | null} */
    this.table = null;
  }

  /** @param {string} key A name in lower case. @returns {Field | null} */
  find(key) {
    if (this.table !== null) return this.table.get(key) ?? null;
    let field = this.first;
    while (field !== null && field.name.key !== key) field = field.next;
    return field;
  }

  /** @param {FieldName} name @param {unknown} value */
  set(name, value) {
    const lines = linesOf(name, value, null);
    let field = this.find(name.key);
    if (field !== null) {
      field.name = name;
      field.value = value;
      field.lines = lines;
      return;
    }
    field = new Field(name, value, lines);
    if (this.last === null) this.first = field;
    else this.last.next = field;
    this.last = field;
    if (this.table !== null) this.table.set(name.key, field);
    else if (++this.count > MOST_WALKED) this.table = new Map(this.all().map((each) => [each.name.key, each]));
  }

  /** @param {string} key */
  remove(key) {
    const field = this.find(key);
    if (field === null) return;
    let before = null;
    for (let each = this.first; each !== null && each !== field; each = each.next) before = each;
    if (before === null) this.first = field.next;
    else before.next = field.next;
    if (this.last === field) this.last = before;
    this.table?.delete(key);
  }

  all() {
    const fields = [];
    for (let field = this.first; field !== null; field = field.next) fields.push(field);
    return fields;
  }

  /** @param {Set<string> | null} unique */
  toLines(unique) {
    let lines = '';
    for (let field = this.first; field !== null; field = field.next) {
      // A program may have changed a list since it set it.
      lines += typeof field.value === 'object' ? linesOf(field.name, field.value, unique) : field.lines;
    }
    return lines;
  }
}

module.exports = { FieldList };
