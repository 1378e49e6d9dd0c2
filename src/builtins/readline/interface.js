// What the callback and the promise Interface share: prompts, questions, and cutting input into lines.
// On a terminal, editor.js takes the keys. Packages call and patch the members that start with "_", so those names are fixed.
'use strict';
const EventEmitter = require('events');
const { StringDecoder } = require('string_decoder');
const validate = require('../../runtime/validate.js');
const { defineMembers, extend } = require('../stream/base.js');
const { editingMembers, startEditing } = require('./editor.js');

const errors = () => require('../../runtime/errors.js');
const LEAST_CRLF_DELAY_MS = 100;
const kLines = Symbol('lines');

/** @param {any} options */
function checkOptions({ completer, history, historySize, tabSize, escapeCodeTimeout, signal }) {
  if (completer !== undefined && typeof completer !== 'function') throw errors().invalidArgValue('completer', completer);
  if (history !== undefined) validate.validateArray(history, 'history');
  if (historySize !== undefined) validate.validateNumber(historySize, 'historySize', 0);
  if (tabSize !== undefined) validate.validateUint32(tabSize, 'tabSize', 1);
  if (escapeCodeTimeout !== undefined && !Number.isFinite(escapeCodeTimeout)) {
    throw errors().invalidArgValue('input.escapeCodeTimeout', escapeCodeTimeout);
  }
  validate.validateAbortSignal(signal || undefined, 'options.signal');
}

/** @this {any} @param {any} input Or all the options. @param {any} [output] @param {any} [completer] @param {boolean} [terminal] */
function InterfaceConstructor(input, output, completer, terminal) {
  EventEmitter.call(this);
  const options = input?.input ? input : { input, output, completer, terminal };
  checkOptions(options);
  Object.assign(this, {
    input: options.input,
    output: options.output,
    terminal: Boolean(options.terminal ?? options.output?.isTTY),
    completer: options.completer,
    isCompletionEnabled: true,
    escapeCodeTimeout: options.escapeCodeTimeout ?? 500,
    tabSize: options.tabSize ?? 8,
    history: options.history ?? [],
    historySize: options.historySize ?? 30,
    historyIndex: -1,
    removeHistoryDuplicates: Boolean(options.removeHistoryDuplicates),
    crlfDelay: Math.max(LEAST_CRLF_DELAY_MS, options.crlfDelay || 0),
    line: '',
    _line_buffer: '',
    _sawReturnAt: 0,
    _questionCallback: null,
    _decoder: new StringDecoder('utf8'),
  });
  this.setPrompt(options.prompt ?? '> ');

  /** @type {[emitter: any, name: string, listener: Function][]} */
  const links = [[this.input, 'error', (/** @type {unknown} */ error) => this.emit('error', error)]];
  if (this.terminal) links.push(...startEditing(this));
  else links.push([this.input, 'data', (/** @type {unknown} */ chunk) => this._normalWrite(chunk)]);
  links.push([this.input, 'end', () => onInputEnd(this)]);
  for (const [emitter, name, listener] of links) emitter?.on(name, listener);
  this.once('close', () => links.forEach(([emitter, name, listener]) => emitter?.removeListener(name, listener)));
  if (options.signal) this.once('close', EventEmitter.addAbortListener(options.signal, () => this.close())[Symbol.dispose]);
  this.input.resume();
}
extend(InterfaceConstructor, EventEmitter);

/** @param {any} reader */
function onInputEnd(reader) {
  const rest = reader.terminal ? reader.line : reader._line_buffer + reader._decoder.end();
  if (rest) reader.emit('line', rest);
  reader.close();
}

/** @param {any} reader */
function checkOpen(reader) {
  if (reader.closed) throw errors().codedError(Error, 'ERR_USE_AFTER_CLOSE', 'readline was closed');
}

/**
 * @param {any} reader @param {string} query @param {any} signal
 * @param {(answer: string) => void} onAnswer
 * @param {(error: Error) => void} [onAbort]
 */
function ask(reader, query, signal, onAnswer, onAbort) {
  validate.validateAbortSignal(signal || undefined, 'options.signal');
  const abort = () => onAbort?.(new (errors().AbortError)(undefined, { cause: signal.reason }));
  if (signal?.aborted) return void abort();
  checkOpen(reader);
  if (reader._questionCallback) return void reader.prompt();
  const listener = signal && EventEmitter.addAbortListener(signal, () => (takeQuestion(reader) && reader.clearLine(), abort()));
  reader._oldPrompt = reader._prompt;
  reader.setPrompt(query);
  /** @param {string} answer */
  const callback = (answer) => (listener?.[Symbol.dispose](), onAnswer(answer));
  reader._questionCallback = Object.assign(callback, { onAbort });
  return void reader.prompt();
}

/** @param {any} reader @returns {Function | null} */
function takeQuestion(reader) {
  const callback = reader._questionCallback;
  if (!callback) return null;
  reader._questionCallback = null;
  reader.setPrompt(reader._oldPrompt);
  return callback;
}

defineMembers(InterfaceConstructor, editingMembers);
defineMembers(InterfaceConstructor, {
  get columns() {
    return this.output?.columns || Infinity;
  },
  /** @param {string} prompt */
  setPrompt(prompt) {
    this._prompt = prompt;
  },
  getPrompt() {
    return this._prompt;
  },

  /** @param {boolean} [preserveCursor] */
  prompt(preserveCursor) {
    if (this.paused) this.resume();
    if (!this.terminal || require('process').env.TERM === 'dumb') return void this._writeToOutput(this._prompt);
    if (!preserveCursor) this.cursor = 0;
    return void this._refreshLine();
  },

  close() {
    if (this.closed) return;
    this.pause();
    if (this.terminal) this._setRawMode(false);
    this.closed = true;
    this.emit('close');
  },
  [Symbol.dispose]() {
    this.close();
  },

  pause() {
    checkOpen(this);
    if (this.paused) return undefined;
    this.input.pause();
    this.paused = true;
    this.emit('pause');
    return this;
  },
  resume() {
    checkOpen(this);
    if (!this.paused) return undefined;
    this.input.resume();
    this.paused = false;
    this.emit('resume');
    return this;
  },

  /** @param {unknown} data @param {object} [key] */
  write(data, key) {
    checkOpen(this);
    if (this.paused) this.resume();
    if (this.terminal) this._ttyWrite(data, key);
    else this._normalWrite(data);
  },

  /** @param {string} text */
  _writeToOutput(text) {
    validate.validateString(text, 'stringToWrite');
    this.output?.write(text);
  },

  /** @param {string} line */
  _onLine(line) {
    const answer = takeQuestion(this);
    if (answer) answer(line);
    else this.emit('line', line);
  },

  /** Whether a line feed now is the second half of a line ending that came in two pieces. */
  _followsReturn() {
    const follows = this._sawReturnAt > 0 && Date.now() - this._sawReturnAt <= this.crlfDelay;
    this._sawReturnAt = 0;
    return follows;
  },

  /** @param {unknown} chunk */
  _normalWrite(chunk) {
    let text = chunk === undefined ? '' : this._decoder.write(chunk);
    if (text === '') return;
    if (this._followsReturn() && text[0] === '\n') text = text.slice(1);
    if (text.endsWith('\r')) this._sawReturnAt = Date.now();
    // These searches, and the loop below, are several times quicker than a pattern and split().
    const hasOtherEndings = text.includes('\r') || text.includes('\u2028') || text.includes('\u2029');
    if (hasOtherEndings) text = text.replace(/\r\n?|[\u2028\u2029]/g, '\n');
    const end = text.lastIndexOf('\n') + 1;
    let start = this._line_buffer;
    this._line_buffer = (end === 0 ? start : '') + text.slice(end);
    for (let from = 0, to; from < end; from = to + 1, start = '') {
      to = text.indexOf('\n', from);
      this._onLine(start + text.slice(from, to));
    }
  },

  [Symbol.asyncIterator]() {
    const { kFirstArgument, on } = require('../events/helpers.js');
    return (this[kLines] ??= on(this, 'line', { close: ['close'], highWaterMark: 1024, [kFirstArgument]: true }));
  },
});

module.exports = { InterfaceConstructor, ask };
