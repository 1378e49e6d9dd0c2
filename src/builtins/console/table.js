// console.table
'use strict';
const { validateArray } = require('../../runtime/validate.js');
const { inspect, widthOf } = require('../util/inspect.js');
const { previewIterator } = require('../util/introspection.js');
const types = require('../util/types.js');

/** @typedef {[heading: string, cells: (string | undefined)[]]} Column */

/** @param {Column[]} columns */
function draw(columns) {
  const widths = columns.map(([heading, cells]) =>
    cells.reduce((most, cell = '') => Math.max(most, widthOf(cell)), widthOf(heading)),
  );
  /** @param {string} left @param {string} middle @param {string} right */
  const rule = (left, middle, right) => left + widths.map((width) => '─'.repeat(width + 2)).join(middle) + right;
  /** @param {(string | undefined)[]} cells */
  const row = (cells) => `│ ${cells.map((cell = '', i) => cell + ' '.repeat(widths[i] - widthOf(cell))).join(' │ ')} │`;
  const body = columns[0][1].map((_, at) => row(columns.map(([, cells]) => cells[at])));
  return [
    rule('┌', '┬', '┐'),
    row(columns.map(([heading]) => heading)),
    rule('├', '┼', '┤'),
    ...body,
    rule('└', '┴', '┘'),
  ].join('\n');
}

/** @param {any} data @returns {{ items: any[], areEntries: boolean } | undefined} */
function collectionOf(data) {
  if (types.isMap(data) || types.isSet(data)) return { items: [...data], areEntries: types.isMap(data) };
  const preview = types.isMapIterator(data) || types.isSetIterator(data) ? previewIterator(data) : undefined;
  return preview?.areEntries && types.isSetIterator(data) ? { items: preview.items.flat(), areEntries: false } : preview;
}

/** @param {any} data @param {string[] | undefined} wanted @param {(value: unknown) => string} show @returns {Column[]} */
function columnsOf(data, wanted, show) {
  const collection = collectionOf(data);
  if (collection) {
    const { items, areEntries } = collection;
    /** @type {Column} */
    const index = ['(iteration index)', items.map((_, at) => show(at))];
    if (!areEntries) return [index, ['Values', items.map(show)]];
    return [index, ['Key', items.map(([key]) => show(key))], ['Values', items.map(([, value]) => show(value))]];
  }
  const keys = Object.keys(data);
  /** @type {Record<string, string[]>} */
  const cells = Object.create(null);
  /** @type {string[]} */
  const primitives = [];
  keys.forEach((key, at) => {
    const item = data[key];
    const isPrimitive = Object(item) !== item;
    if (isPrimitive && !wanted) primitives[at] = show(item);
    for (const name of wanted ?? (isPrimitive ? [] : Object.keys(item))) {
      (cells[name] ??= [])[at] = !isPrimitive && Object.hasOwn(item, name) ? show(item[name]) : '';
    }
  });
  /** @type {Column[]} */
  const columns = [['(index)', keys], ...Object.entries(cells)];
  return primitives.length > 0 ? [...columns, ['Values', primitives]] : columns;
}

/** @param {any} console @param {unknown} data @param {string[] | undefined} wanted @param {object | undefined} options */
function logTable(console, data, wanted, options) {
  if (wanted !== undefined) validateArray(wanted, 'properties');
  if (data === null || typeof data !== 'object') return void console.log(data);
  /** @param {any} value */
  function show(value) {
    const isList = Array.isArray(value) || ArrayBuffer.isView(value);
    const isLarge = value !== null && typeof value === 'object' && !isList && Object.keys(value).length > 2;
    return inspect(value, { depth: isLarge ? -1 : 0, maxArrayLength: 3, breakLength: Infinity, ...options });
  }
  return void console.log(draw(columnsOf(data, wanted, show)));
}

module.exports = { logTable };
