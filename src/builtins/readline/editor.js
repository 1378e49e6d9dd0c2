// Editing a line on a terminal: the text, the cursor, the history, and drawing them. bindings.js says which key does what.
'use strict';
const { stripVTControlCharacters, widthOf } = require('../util/inspect.js');
const { clearScreenDown, cursorTo, moveCursor } = require('./cursor.js');

const [MOST_UNDOS, MOST_KILLS] = [2048, 32];
const kMemory = Symbol('editor');

/** @typedef {{ line: string, cursor: number }} Snapshot */

/** What the editor remembers between keys. */
class Memory {
  /** @type {Snapshot[]} */
  undos = [];
  /** @type {Snapshot[]} */
  redos = [];
  /** @type {string[]} What was cut, the latest first. */
  kills = [];
  /** Which of those the last key pasted, or -1. */
  yanked = -1;
  /** @type {string | null} The start that up and down look for in the history. */
  search = null;
}

/** @param {any} reader @returns {Memory} */
const memoryOf = (reader) => (reader[kMemory] ??= new Memory());

/** @param {any} reader @returns {[emitter: any, name: string, listener: Function][]} What it has to listen to. */
function startEditing(reader) {
  require('./keys.js').emitKeypressEvents(reader.input, reader);
  reader._setRawMode(true);
  reader.cursor = 0;
  reader._previousKey = null;
  /** @param {string} text @param {any} key */
  function onKeypress(text, key) {
    reader._ttyWrite(text, key);
    if (key?.sequence?.codePointAt(0) > 0xffff) reader._refreshLine();
  }
  return [
    [reader.input, 'keypress', onKeypress],
    [reader.output, 'resize', () => reader._refreshLine()],
  ];
}

/** @param {any} reader @param {number} from @param {number} to @param {string} text The cursor ends up after it. */
function splice(reader, from, to, text) {
  const { undos } = memoryOf(reader);
  if (undos.push({ line: reader.line, cursor: reader.cursor }) > MOST_UNDOS) undos.shift();
  reader.line = reader.line.slice(0, from) + text + reader.line.slice(to);
  reader.cursor = from + text.length;
}

/** @param {any} reader @param {number} step From the cursor, in code units. @returns {string} What was deleted. */
function deleteBy(reader, step) {
  const [from, to] = [Math.min(reader.cursor, reader.cursor + step), Math.max(reader.cursor, reader.cursor + step)];
  const deleted = reader.line.slice(from, to);
  if (deleted === '') return '';
  splice(reader, from, to, '');
  reader._refreshLine();
  return deleted;
}

/** @param {any} reader @param {number} step */
function kill(reader, step) {
  const { kills } = memoryOf(reader);
  const text = deleteBy(reader, step);
  if (text !== '' && text !== kills[0] && kills.unshift(text) > MOST_KILLS) kills.pop();
}

/** @param {any} reader @param {RegExp} pattern @returns {number} How much of the text after the cursor matches. */
const spanAhead = (reader, pattern) => pattern.exec(reader.line.slice(reader.cursor))?.[0].length ?? 0;

/** @param {any} reader @param {RegExp} pattern It reads backwards. @returns {number} Zero or less. */
const spanBehind = (reader, pattern) =>
  -(pattern.exec([...reader.line.slice(0, reader.cursor)].reverse().join(''))?.[0].length ?? 0);

const CHARACTER = /^./su;
const WORD_BEHIND = /^\s*(?:[^\w\s]+|\w+)?/;

/** @param {any} reader @param {1 | -1} step Positive goes back in time. */
function browseHistory(reader, step) {
  const { history, line } = reader;
  const search = memoryOf(reader).search ?? '';
  let at = reader.historyIndex + step;
  if (at < -1 || at > history.length || history.length === 0) return;
  while (at >= 0 && at < history.length && (!history[at].startsWith(search) || history[at] === line)) at += step;
  reader.historyIndex = at;
  splice(reader, 0, Infinity, history[at] ?? search);
  reader._refreshLine();
}

/** @param {any} reader @param {Snapshot[]} from @param {Snapshot[]} to */
function restore(reader, from, to) {
  if (from.length === 0) return;
  to.push({ line: reader.line, cursor: reader.cursor });
  Object.assign(reader, from.pop());
  reader._refreshLine();
}

/** @type {Record<string, any> & ThisType<any>} */
const editingMembers = {
  /** @param {boolean} mode */
  _setRawMode(mode) {
    const wasRaw = this.input.isRaw;
    this.input.setRawMode?.(mode);
    return wasRaw;
  },

  /** @param {unknown} text @param {object} [key] */
  _ttyWrite(text, key) {
    require('./bindings.js').press(this, text, key ?? {}, memoryOf(this));
  },

  /** @param {string} text @returns {{ cols: number, rows: number }} Where the cursor is after drawing it. */
  _getDisplayPos(text) {
    const { columns, tabSize } = this;
    let [offset, rows] = [0, 0];
    for (const character of text.includes('\x1b') ? stripVTControlCharacters(text) : text) {
      if (character === '\n') {
        rows += Math.ceil(offset / columns) || 1;
        offset = 0;
        continue;
      }
      const width = character === '\t' ? tabSize - (offset % tabSize) : widthOf(character);
      // A wide character does not straddle two rows.
      offset += character !== '\t' && width === 2 && (offset + 1) % columns === 0 ? 3 : width;
    }
    return { cols: offset % columns, rows: rows + Math.floor(offset / columns) };
  },
  getCursorPos() {
    return this._getDisplayPos(this._prompt + this.line.slice(0, this.cursor));
  },
  _getCursorPos() {
    return this.getCursorPos();
  },

  _refreshLine() {
    const { output } = this;
    const text = this._prompt + this.line;
    const [end, cursor] = [this._getDisplayPos(text), this.getCursorPos()];
    moveCursor(output, 0, -(this.prevRows ?? 0));
    cursorTo(output, 0);
    clearScreenDown(output);
    this._writeToOutput(text);
    // A terminal starts the next row only when something is written to it.
    if (end.cols === 0) this._writeToOutput(' ');
    cursorTo(output, cursor.cols);
    moveCursor(output, 0, cursor.rows - end.rows);
    this.prevRows = cursor.rows;
  },

  /** @param {number} step */
  _moveCursor(step) {
    if (step === 0) return;
    const before = this.getCursorPos();
    this.cursor = Math.max(0, Math.min(this.cursor + step, this.line.length));
    const after = this.getCursorPos();
    if (before.rows === after.rows) moveCursor(this.output, after.cols - before.cols, 0);
    else this._refreshLine();
  },

  /** @param {string} text */
  _insertString(text) {
    const isAtEnd = this.cursor >= this.line.length;
    splice(this, this.cursor, this.cursor, text);
    // Pasted text is echoed as it comes, and not measured character by character.
    if (isAtEnd && (!this.isCompletionEnabled || this.getCursorPos().rows === (this.prevRows ?? 0))) this._writeToOutput(text);
    else this._refreshLine();
  },

  clearLine() {
    this._moveCursor(Infinity);
    this._writeToOutput('\r\n');
    Object.assign(this, { line: '', cursor: 0, prevRows: 0 });
  },

  _line() {
    const line = this._addHistory();
    Object.assign(memoryOf(this), { undos: [], redos: [] });
    this.clearLine();
    this._onLine(line);
  },

  _addHistory() {
    const { history, line } = this;
    if (this.historySize === 0 || line.trim() === '') return line;
    if (history[0] !== line) {
      if (this.removeHistoryDuplicates && history.includes(line)) history.splice(history.indexOf(line), 1);
      if (history.unshift(line) > this.historySize) history.pop();
    }
    this.historyIndex = -1;
    this.emit('history', history);
    return line;
  },
};

/** @type {Record<string, (reader: any) => unknown>} */
const commands = {
  _left: (reader) => reader._moveCursor(spanBehind(reader, CHARACTER)),
  _right: (reader) => reader._moveCursor(spanAhead(reader, CHARACTER)),
  _wordLeft: (reader) => reader._moveCursor(spanBehind(reader, WORD_BEHIND)),
  _wordRight: (reader) => reader._moveCursor(spanAhead(reader, /^(?:\s+|[^\w\s]+|\w+)\s*/)),
  _deleteLeft: (reader) => deleteBy(reader, spanBehind(reader, CHARACTER)),
  _deleteRight: (reader) => deleteBy(reader, spanAhead(reader, CHARACTER)),
  _deleteWordLeft: (reader) => deleteBy(reader, spanBehind(reader, WORD_BEHIND)),
  _deleteWordRight: (reader) => deleteBy(reader, spanAhead(reader, /^(?:\s+|\W+|\w+)\s*/)),
  _deleteLineLeft: (reader) => kill(reader, -reader.cursor),
  _deleteLineRight: (reader) => kill(reader, Infinity),
  _historyPrev: (reader) => browseHistory(reader, 1),
  _historyNext: (reader) => browseHistory(reader, -1),
  _undo: (reader) => restore(reader, memoryOf(reader).undos, memoryOf(reader).redos),
  _redo: (reader) => restore(reader, memoryOf(reader).redos, memoryOf(reader).undos),
  _yank(reader) {
    const memory = memoryOf(reader);
    if (memory.kills.length > 0) reader._insertString(memory.kills[(memory.yanked = 0)]);
  },
  _yankPop(reader) {
    const memory = memoryOf(reader);
    if (memory.yanked < 0 || memory.kills.length < 2) return;
    const { length } = memory.kills[memory.yanked];
    memory.yanked = (memory.yanked + 1) % memory.kills.length;
    splice(reader, reader.cursor - length, reader.cursor, memory.kills[memory.yanked]);
    reader._refreshLine();
  },
};
for (const [name, command] of Object.entries(commands)) {
  editingMembers[name] = function () {
    command(this);
  };
}

module.exports = { editingMembers, startEditing };
