// The REPL: a readline interface that gathers lines into entries, and runs them one after another.
'use strict';
const { AsyncLocalStorage } = require('async_hooks');
const process = require('process');
const { Interface } = require('readline');
const { inspect } = require('util');
const vm = require('vm');
const { codedError } = require('../../runtime/errors.js');
const { adoptError } = require('../../runtime/stacks.js');
const { validateFunction } = require('../../runtime/validate.js');
const { hooks } = require('../process/uncaught.js');
const { createContext } = require('./context.js');
const { isUnfinished, isValidSyntax, prepare } = require('./entry.js');

const REPL_MODE_SLOPPY = Symbol('repl-sloppy');
const REPL_MODE_STRICT = Symbol('repl-strict');

/** Holds the REPL whose entry started the code that is running. */
const origin = new AsyncLocalStorage();
let entryCount = 0;

class Recoverable extends SyntaxError {
  /** @param {unknown} err */
  constructor(err) {
    super();
    this.err = err;
  }
}

/** @param {unknown} value @returns {string} */
const writer = (value) => inspect(value, writer.options);
writer.options = { ...inspect.defaultOptions, showProxy: true };

/** @param {any} repl @param {string} text @param {string} [filename] */
function runText(repl, text, filename) {
  const script = new vm.Script(text, { filename, importModuleDynamically: vm.constants.USE_MAIN_CONTEXT_DEFAULT_LOADER });
  const options = { displayErrors: false, breakOnSigint: repl.breakEvalOnSigint };
  return repl.useGlobal ? script.runInThisContext(options) : script.runInContext(repl.context, options);
}

/** @this {any} @param {string} code @param {unknown} _ @param {string} filename @param {Function} done */
function evaluate(code, _, filename, done) {
  if (isUnfinished(code)) return done(new Recoverable(new SyntaxError('Unexpected end of input')));
  const { text, awaits } = prepare(code);
  const fail = (/** @type {unknown} */ error) => done(error || new Thrown(error));
  let value;
  try {
    value = runText(this, this.replMode === REPL_MODE_STRICT ? `'use strict'; void 0; ${text}` : text, filename);
  } catch (error) {
    return fail(error);
  }
  return awaits ? value.then((/** @type {unknown} */ result) => done(null, result), fail) : done(null, value);
}

/** Carries a falsy exception through a callback that takes the error first. */
class Thrown {
  /** @param {unknown} value */
  constructor(value) {
    this.value = value;
  }
}

/** @param {any} repl @param {any} error */
function describeError(repl, error) {
  if (typeof adoptError(error)?.stack !== 'string') return repl.writer(error);
  // The frames from the entry itself downwards say nothing, and an error without frames is shown in brackets.
  return String(repl.writer(error))
    .replace(/\n +at (?:REPL\d+:|.*\(?node:internal\/).*?( \{)?$(?:\n +at .*?( \{)?$)*/m, '$1$2')
    .replace(/^\[(.*)\]$/s, '$1');
}

class REPLServer extends Interface {
  #buffered = '';
  #prompt;
  /** @type {string[]} Lines that came while an entry was running. */
  #waiting = [];
  /** @type {Function | undefined} Ends the entry that is running. */
  #finish;
  #inputEnded = false;
  #wasInterrupted = false;
  /** @type {Set<string>} Words of past entries, among which are the variables that no object lists. */
  #words = new Set();
  /** @type {string[]} */
  lines = [];
  editorMode = false;
  /** @type {unknown} */
  last;
  /** @type {unknown} */
  lastError;

  /** @param {any} [given] Options, or the prompt. */
  constructor(given) {
    const options = typeof given === 'string' ? { prompt: given } : { ...given };
    const stream = options.stream ?? options.socket;
    const {
      input = stream?.stdin ?? stream ?? process.stdin,
      output = stream?.stdout ?? stream ?? process.stdout,
      prompt = '> ',
    } = options;
    if (options.breakEvalOnSigint && options.eval) {
      throw codedError(
        TypeError,
        'ERR_INVALID_REPL_EVAL_CONFIG',
        'Cannot specify both "breakEvalOnSigint" and "eval" for REPL',
      );
    }
    super({
      input,
      output,
      prompt,
      terminal: options.terminal,
      historySize: options.historySize,
      completer:
        options.completer ?? ((/** @type {string} */ line, /** @type {Function} */ done) => this.#complete(line, done)),
    });
    this.#prompt = prompt;
    this.useGlobal = Boolean(options.useGlobal);
    this.useColors = Boolean(options.useColors ?? (this.terminal && output.hasColors?.()));
    this.ignoreUndefined = Boolean(options.ignoreUndefined);
    this.breakEvalOnSigint = Boolean(options.breakEvalOnSigint);
    this.replMode = options.replMode ?? REPL_MODE_SLOPPY;
    this.eval = options.eval ?? evaluate;
    this.writer =
      options.writer ??
      (this.useColors ? (/** @type {unknown} */ value) => inspect(value, { ...writer.options, colors: true }) : writer);
    this.commands = Object.assign(Object.create(null), require('./commands.js'));
    this.context = createContext(this);
    hooks.claim = claimError;
    this.on('line', (/** @type {string} */ line) => (this.#waiting.push(line), this.#takeLines()));
    this.on('SIGINT', () => this.#interrupt());
    this.on('close', () => this.emit('exit'));
    this.displayPrompt();
  }

  /** Input may end while entries wait. They still run. */
  close() {
    this.#inputEnded = true;
    if (!this.#finish || this.terminal) super.close();
  }

  /** @param {string} text @param {any} key */
  _ttyWrite(text, key) {
    if (!(this.editorMode && key?.ctrl && key.name === 'd')) return super._ttyWrite(text, key);
    const { line } = this;
    this.editorMode = false;
    this.clearLine();
    return this.submit(line);
  }

  #takeLines() {
    while (!this.#finish && !this.closed && this.#waiting.length > 0) {
      try {
        this.#takeLine(/** @type {string} */ (this.#waiting.shift()));
      } catch (error) {
        this.#finish = undefined;
        this.showError(error);
      }
    }
    if (this.#inputEnded && !this.#finish) super.close();
  }

  /** @param {string} line */
  #takeLine(line) {
    this.#wasInterrupted = false;
    if (this.editorMode) return void (this.#buffered += `${line}\n`);
    const [, name, argument] = /^\s*\.([a-zA-Z_]\S*)\s*(.*?)\s*$/.exec(line) ?? [];
    if (this.commands[name]) return this.commands[name].action.call(this, argument);
    if (this.#buffered === '' && name) this.output.write('Invalid REPL keyword\n');
    if (this.#buffered === '' && (name || (line.trim() === '' && this.eval === evaluate))) return this.displayPrompt();
    return this.submit(line);
  }

  /** Runs `text` with the lines before it, unless they are still unfinished. @param {string} text */
  submit(text) {
    const code = `${this.#buffered}${text}\n`;
    let isImmediate = true;
    const finish = (/** @type {unknown} */ error, /** @type {unknown[]} */ ...value) => {
      if (this.#finish !== finish) return;
      this.#finish = undefined;
      this.#conclude(code, error, value);
      if (!isImmediate) this.#takeLines();
    };
    this.#finish = finish;
    // Ctrl+C makes a signal only while the terminal is not raw.
    const wasRaw = this.breakEvalOnSigint && this.terminal && this._setRawMode(false);
    try {
      origin.run(this, () => this.eval(code, this.context, `REPL${++entryCount}`, finish));
    } finally {
      isImmediate = false;
      if (wasRaw && !this.closed) this._setRawMode(true);
    }
  }

  /** @param {string} code @param {unknown} error @param {unknown[]} value Empty if there is none. */
  #conclude(code, error, value) {
    this.#buffered = error instanceof Recoverable ? code : '';
    if (this.#buffered) return this.displayPrompt();
    if (error) return this.showError(error instanceof Thrown ? error.value : error);
    this.lines.push(code.slice(0, -1));
    for (const word of code.match(/[\p{ID_Start}$_][\p{ID_Continue}$]*/gu) ?? []) this.#words.add(word);
    if (value.length > 0 && !(this.ignoreUndefined && value[0] === undefined))
      this.output.write(`${this.writer((this.last = value[0]))}\n`);
    return this.displayPrompt();
  }

  /** @param {unknown} error */
  showError(error) {
    const text = describeError(this, (this.lastError = error));
    this.output.write(`Uncaught${text.includes('\n') && !/^\w*Error/.test(text) ? ':\n' : ' '}${text}\n`);
    this.displayPrompt();
  }

  #interrupt() {
    const wasEmpty = this.line === '' && this.#buffered === '' && !this.editorMode;
    this.clearLine();
    this.clearBufferedCommand();
    this.editorMode = false;
    this.#waiting = [];
    if (this.#finish)
      return this.#finish(
        codedError(Error, 'ERR_SCRIPT_EXECUTION_INTERRUPTED', 'Script execution was interrupted by `SIGINT`'),
      );
    if (wasEmpty && this.#wasInterrupted) return this.close();
    if ((this.#wasInterrupted = wasEmpty)) this.output.write('(To exit, press Ctrl+C again or Ctrl+D or type .exit)\n');
    return this.displayPrompt();
  }

  /** @param {string} line @param {Function} done */
  #complete(line, done) {
    /** @param {string} name */
    const read = (name) => {
      try {
        // The brackets keep a keyword from being run as a statement.
        return [runText(this, `[${name}]`)[0]];
      } catch {
        return [];
      }
    };
    const variables = [...this.#words].filter((word) => read(word).length > 0);
    const scope = { commands: Object.keys(this.commands), variables, read: (/** @type {string} */ name) => read(name)[0] };
    done(null, require('./completion.js').completionsOf(line, scope));
  }

  /** @param {string} line @param {Function} done */
  complete(line, done) {
    this.completer(line, done);
  }

  /** @param {string} prompt */
  setPrompt(prompt) {
    if (#prompt in this) this.#prompt = prompt;
    super.setPrompt(prompt);
  }

  /** @param {boolean} [preserveCursor] */
  displayPrompt(preserveCursor) {
    if (this.closed) return;
    super.setPrompt(this.editorMode ? '' : this.#buffered ? '| ' : this.#prompt);
    this.prompt(preserveCursor);
  }

  clearBufferedCommand() {
    this.#buffered = '';
  }

  resetContext() {
    this.context = createContext(this);
    this.lines = [];
    this.emit('reset', this.context);
  }

  /** @param {string} keyword @param {any} command */
  defineCommand(keyword, command) {
    if (typeof command !== 'function') validateFunction(command.action, 'cmd.action');
    this.commands[keyword] = typeof command === 'function' ? { action: command } : command;
  }

  /** @param {any} config A path, or { filePath, size, removeHistoryDuplicates, onHistoryFileLoaded }. @param {Function} [done] */
  setupHistory(config, done = config?.onHistoryFileLoaded) {
    const {
      filePath,
      size = this.historySize,
      removeHistoryDuplicates = false,
    } = typeof config === 'string' ? { filePath: config } : /** @type {any} */ (config ?? {});
    Object.assign(this, { historySize: size, removeHistoryDuplicates });
    if (filePath?.trim()) require('./history.js').keepHistory(this, filePath.trim());
    if (done) process.nextTick(done, null, this);
  }
}

/** Shows what an entry's callback threw in that entry's REPL. @param {unknown} error */
function claimError(error) {
  const repl = origin.getStore();
  if (repl === undefined || repl.closed) return false;
  repl.showError(error);
  return true;
}

const start = (/** @type {unknown} */ options) => new REPLServer(options);

module.exports = { start, writer, REPLServer, REPL_MODE_SLOPPY, REPL_MODE_STRICT, Recoverable, isValidSyntax };
