// What each key does in the line editor.
'use strict';
const process = require('process');
const { clearScreenDown, cursorTo } = require('./cursor.js');

/** @param {any} reader @param {string} keyName */
function abandon(reader, keyName) {
  reader.close();
  reader._questionCallback?.onAbort?.(new (require('../../runtime/errors.js').AbortError)(`Aborted with Ctrl+${keyName}`));
}

/** @param {any} reader */
function suspend(reader) {
  if (reader.emit('SIGTSTP')) return;
  process.once('SIGCONT', () => {
    if (!reader.paused) {
      reader.pause();
      reader.emit('SIGCONT');
    }
    reader._setRawMode(true);
    reader._refreshLine();
  });
  reader._setRawMode(false);
  process.kill(process.pid, 'SIGTSTP');
}

/** @type {Record<string, (reader: any) => unknown>} */
const ACTIONS = {
  start: (reader) => reader._moveCursor(-Infinity),
  end: (reader) => reader._moveCursor(Infinity),
  interrupt: (reader) => reader.emit('SIGINT') || abandon(reader, 'C'),
  deleteOrEnd: (reader) => (reader.line === '' ? abandon(reader, 'D') : reader._deleteRight()),
  suspend,
  clearScreen(reader) {
    cursorTo(reader.output, 0, 0);
    clearScreenDown(reader.output);
    reader._refreshLine();
  },
  return(reader) {
    reader._sawReturnAt = Date.now();
    reader._line();
  },
  enter: (reader) => reader._followsReturn() || reader._line(),
};

/** @type {Map<string, string>} One of ACTIONS, or a method of the editor, by key. */
const BINDINGS = new Map(
  Object.entries({
    start: 'home C-a',
    end: 'end C-e',
    interrupt: 'C-c',
    deleteOrEnd: 'C-d',
    suspend: 'C-z',
    clearScreen: 'C-l',
    return: 'return',
    enter: 'enter',
    _left: 'left C-b',
    _right: 'right C-f',
    _wordLeft: 'C-left M-b',
    _wordRight: 'C-right M-f',
    _deleteLeft: 'backspace C-h',
    _deleteRight: 'delete',
    _deleteWordLeft: 'C-w C-backspace M-backspace',
    _deleteWordRight: 'C-delete M-d M-delete',
    _deleteLineLeft: 'C-u C-S-backspace',
    _deleteLineRight: 'C-k C-S-delete',
    _historyPrev: 'up C-p',
    _historyNext: 'down C-n',
    _yank: 'C-y',
    _yankPop: 'M-y',
    _undo: '\x1f',
    _redo: '\x1e',
  }).flatMap(([action, keys]) => keys.split(' ').map((key) => [key, action])),
);
const ON_DUMB_TERMINALS = ['interrupt', 'deleteOrEnd', 'return', 'enter'];

/** @param {any} reader @param {string} text */
function insertLines(reader, text) {
  text.split(/\r\n|[\n\r\u2028\u2029]/).forEach((line, at) => {
    if (at > 0) reader._line();
    if (line !== '') reader._insertString(line);
  });
}

/** @param {any} reader @param {unknown} text @param {any} key @param {{ yanked: number, search: string | null }} memory */
function press(reader, text, key, memory) {
  const chord = `${key.ctrl ? (key.shift ? 'C-S-' : 'C-') : key.meta ? 'M-' : ''}${key.name}`;
  const isDumb = process.env.TERM === 'dumb';
  const action = BINDINGS.get(chord) ?? BINDINGS.get(key.sequence);
  const repeatsTab = reader._previousKey?.name === 'tab';
  reader._previousKey = key;
  if (action !== '_yankPop') memory.yanked = -1;
  if (action !== 'enter') reader._sawReturnAt = 0;
  if ((chord === 'up' || chord === 'down') && !key.shift) {
    memory.search ??= reader.line.slice(0, reader.cursor);
  } else if (memory.search !== null) {
    memory.search = null;
    if (reader.historyIndex === reader.history.length) reader.historyIndex = -1;
  }

  if (action && (!isDumb || ON_DUMB_TERMINALS.includes(action)))
    return void (ACTIONS[action] ? ACTIONS[action](reader) : reader[action]());
  if (chord === 'tab' && !isDumb && typeof reader.completer === 'function' && reader.isCompletionEnabled) {
    return void reader._tabComplete(repeatsTab);
  }
  return void (typeof text === 'string' && !key.ctrl && !key.meta && key.name !== 'escape' && insertLines(reader, text));
}

module.exports = { press };
