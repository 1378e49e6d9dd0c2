// The program's text, with the line that is running marked.
'use strict';
const Prism = require('prismjs');
require('prismjs/components/prism-clike');
require('prismjs/components/prism-javascript');
const { element } = require('../../ui/dom.js');
const { panel } = require('./chips.js');

/** @typedef {import('./model.js').Spot} Spot @typedef {import('./model.js').File} File */

// Of a long file, only so many lines on each side of the current one are on the page.
const REACH = 200;
const LONGEST_COLOURED = 300_000;
const LONGEST_PIECE = 2000;
const MOST_PIECES = 300;

/** @param {string} text @returns {[string, string][][]} Each line's pieces: a type and a text. */
function linesOf(text) {
  /** @type {[string, string][][]} */
  const lines = [[]];
  /** @param {any} token @param {string} type */
  function add(token, type) {
    if (Array.isArray(token)) token.forEach((each) => add(each, type));
    else if (typeof token !== 'string') add(token.content, token.type === 'interpolation' ? 'plain' : token.type);
    else
      token
        .split(/\r\n|[\n\r\u2028\u2029]/)
        .forEach((piece, index) => (index ? lines.push([[type, piece]]) : lines.at(-1)?.push([type, piece])));
  }
  const unified = text.replaceAll('\r\n', '\n').replace(/\n$/, '');
  add(text.length > LONGEST_COLOURED ? unified : Prism.tokenize(unified, Prism.languages.javascript), 'plain');
  return lines;
}

class Source {
  /** @param {File | undefined} first */
  constructor(first) {
    this.lines = element('div.lines', { tabindex: 0, 'data-empty': "None of the program's own code ran in these steps" });
    this.element = panel('source', 'Code', '', this.lines);
    /** @type {Map<File, ReturnType<typeof linesOf>>} */
    this.read = new Map();
    /** @type {File | undefined} */
    this.file = undefined;
    this.firstLine = 1;
    if (first) this.rowOf({ file: first, line: 1, label: '' });
  }

  /** Puts that part of that file on the page, if it is not there. @param {Spot} spot @returns {HTMLElement | undefined} */
  rowOf({ file, line }) {
    if (file !== this.file || !this.lines.children[line - this.firstLine]) {
      const all = this.read.get(file) ?? linesOf(file.text);
      this.read.set((this.file = file), all);
      this.firstLine = Math.max(1, line - REACH);
      this.element.querySelector('.hint').textContent = file.name;
      const rows = all.slice(this.firstLine - 1, line + REACH).map((pieces, index) => {
        const spans = pieces
          .slice(0, MOST_PIECES)
          .map(([type, text]) => element('span', { 'data-token': type }, text.slice(0, LONGEST_PIECE)));
        return element('div.line', { 'data-line': this.firstLine + index }, element('code', {}, ...spans));
      });
      this.lines.replaceChildren(...rows);
    }
    return this.lines.children[line - this.firstLine];
  }

  /** @param {Spot | undefined} current @param {Spot | undefined} origin The line that scheduled the item in question. */
  show(current, origin) {
    for (const row of this.lines.querySelectorAll('.current, .origin')) row.classList.remove('current', 'origin');
    const focus = current ?? origin;
    const row = focus && this.rowOf(focus);
    if (!row) return;
    if (current) row.classList.add('current');
    if (origin && origin.file === this.file) this.lines.children[origin.line - this.firstLine]?.classList.add('origin');
    const { scrollTop, clientHeight } = this.lines;
    if (row.offsetTop < scrollTop || row.offsetTop + row.offsetHeight > scrollTop + clientHeight)
      this.lines.scrollTop = row.offsetTop - clientHeight / 3;
  }
}

module.exports = { Source };
