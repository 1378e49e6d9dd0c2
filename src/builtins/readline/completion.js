// What the tab key does with a completer's answer.
'use strict';
const { inspect, widthOf } = require('../util/inspect.js');

/** @param {string[]} words */
function commonPrefix(words) {
  const sorted = words.toSorted();
  const [first, last] = [sorted[0] ?? '', sorted.at(-1) ?? ''];
  let length = 0;
  while (length < first.length && first[length] === last[length]) length++;
  return first.slice(0, length);
}

/** @param {string[]} words An empty one starts a new group. @param {number} columns */
function layOut(words, columns) {
  const width = words.reduce((most, word) => Math.max(most, widthOf(word)), 0) + 2;
  const perRow = (Number.isFinite(columns) && Math.floor(columns / width)) || 1;
  /** @type {string[][]} */
  const rows = [[]];
  for (const word of words) {
    if (word === '') rows.push([], []);
    else if (rows[rows.length - 1].length === perRow) rows.push([word]);
    else rows[rows.length - 1].push(word);
  }
  /** @param {string[]} row */
  const line = (row) => row.reduce((text, word, at) => text + ' '.repeat(at && width - widthOf(row[at - 1])) + word, '');
  return `\r\n${rows.map(line).join('\r\n')}${rows[rows.length - 1].length > 0 ? '\r\n\r\n' : ''}`;
}

/** @param {any} reader @param {[words: string[], typed: string]} answer @param {boolean} showsAll */
function applyAnswer(reader, [words, typed], showsAll) {
  if (!words?.length) return;
  const prefix = commonPrefix(words.filter((word) => word !== ''));
  if (prefix.startsWith(typed) && prefix.length > typed.length) {
    reader._insertString(prefix.slice(typed.length));
  } else if (!typed.startsWith(prefix)) {
    reader.line = reader.line.slice(0, reader.cursor - typed.length) + prefix + reader.line.slice(reader.cursor);
    reader.cursor += prefix.length - typed.length;
    reader._refreshLine();
  } else if (showsAll) {
    reader._writeToOutput(layOut(words, reader.columns));
    reader._refreshLine();
  }
}

/**
 * @param {any} reader
 * @param {boolean} showsAll
 * @param {(text: string, callback: (error: unknown, answer?: any) => void) => void} ask
 */
function complete(reader, showsAll, ask) {
  reader.pause();
  ask(reader.line.slice(0, reader.cursor), (error, answer) => {
    if (reader.closed) return;
    reader.resume();
    if (error) reader._writeToOutput(`Tab completion error: ${inspect(error)}`);
    else applyAnswer(reader, answer, showsAll);
  });
}

module.exports = { complete };
