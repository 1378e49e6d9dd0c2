// Shows the line that an error came from, with a caret under the place.
'use strict';
const { hooks } = require('./stacks.js');
const { lineText } = binding('frames');

// Minified code has very long lines.
const WIDEST = 240;

/**
 * @param {string} url
 * @param {number} line
 * @param {number} [column] Counted from 1. Without it, the whole line is marked.
 * @returns {string} Three lines and a blank one; nothing if the script is not known.
 */
function excerpt(url, line, column) {
  /** @type {string | undefined} */
  const whole = hooks.sourceMaps?.originalLine(url, line) ?? lineText(url, line);
  if (whole === undefined) return '';
  const at = column ? column - 1 : Math.max(0, whole.search(/\S/));
  const start = whole.length > WIDEST ? Math.max(0, at - WIDEST / 2) : 0;
  const text = whole.slice(start, start + WIDEST);
  const indent = text.slice(0, at - start).replace(/[^\t]/gu, ' ');
  return `${url}:${line}\n${text}\n${indent}${'^'.repeat(column ? 1 : Math.max(1, text.trim().length))}\n\n`;
}

/**
 * @param {string} stack
 * @returns {string} The excerpt for the first frame in a program's own code, unless the stack starts with one already.
 */
function excerptOfStack(stack) {
  if (/^.+:\d+\n.*\n[ \t]*\^+\n\n/.test(stack)) return '';
  // A frame that ends with a parenthesis starts with a name. The file's own name may hold parentheses too.
  for (const [, text, line, column, closing] of stack.matchAll(/^ {4}at (.+):(\d+):(\d+)(\)?)$/gm)) {
    const shown = excerpt(closing ? text.slice(text.indexOf(' (') + 2) : text, Number(line), Number(column));
    if (shown) return shown;
  }
  return '';
}

module.exports = { excerpt, excerptOfStack };
