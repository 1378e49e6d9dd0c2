// module.SourceMap. Its mappings are decoded and searched in C.
'use strict';
const { validateObject } = require('../runtime/validate.js');
const { decodeMappings, findMapping, slots } = binding('mappings');

/** @typedef {{ line: number, column: number, map: any, mappings: ArrayBuffer }} Section */

/** @param {any} payload */
const copyOf = (payload) =>
  Object.fromEntries(Object.entries(payload).map(([key, value]) => [key, Array.isArray(value) ? [...value] : value]));

class SourceMap {
  #payload;
  #lineLengths;
  /** @type {Section[]} */
  #sections;

  /** @param {any} payload @param {{ lineLengths?: number[] }} [options] */
  constructor(payload, { lineLengths } = {}) {
    validateObject(payload, 'payload');
    this.#payload = copyOf(payload);
    this.#lineLengths = lineLengths && [...lineLengths];
    /** @type {any[]} */
    const sections = this.#payload.sections ?? [{ offset: { line: 0, column: 0 }, map: this.#payload }];
    this.#sections = sections.map(({ offset, map }) => ({ ...offset, map, mappings: decodeMappings(map.mappings) }));
  }

  get payload() {
    return copyOf(this.#payload);
  }

  get lineLengths() {
    return this.#lineLengths && [...this.#lineLengths];
  }

  /** Both count from 0. @param {number} line @param {number} column @returns {Record<string, any>} */
  findEntry(line, column) {
    const section = this.#sections.findLast((start) => start.line < line || (start.line === line && start.column <= column));
    if (section === undefined) return {};
    const shift = line === section.line ? section.column : 0;
    if (!findMapping(section.mappings, (line - section.line) | 0, (column - shift) | 0)) return {};
    const [generatedLine, generatedColumn, source, originalLine, originalColumn, name] = slots;
    const hasSource = source >= 0;
    return {
      generatedLine: generatedLine + section.line,
      generatedColumn: generatedColumn + (generatedLine === 0 ? section.column : 0),
      originalSource: section.map.sources?.[source],
      originalLine: hasSource ? originalLine : undefined,
      originalColumn: hasSource ? originalColumn : undefined,
      name: section.map.names?.[name],
    };
  }

  /** Both count from 1, as in a stack. @param {number} line @param {number} column */
  findOrigin(line, column) {
    const entry = this.findEntry(line - 1, column - 1);
    if (entry.originalSource === undefined) return {};
    return {
      name: entry.name,
      fileName: entry.originalSource,
      lineNumber: entry.originalLine + line - entry.generatedLine,
      columnNumber: entry.originalColumn + column - entry.generatedColumn,
    };
  }
}

module.exports = { SourceMap };
