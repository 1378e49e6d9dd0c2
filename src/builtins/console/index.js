// The global console. Until a program makes process.stdout or process.stderr, it writes straight to the descriptor.
'use strict';
const { defineLazy } = require('../../runtime/lazy.js');
const { formatList, inspect } = require('../util/inspect.js');
const { writeAll } = binding('runtime');

/**
 * @typedef {object} State What one console remembers.
 * @property {any[]} streams By descriptor; the global console's are undefined unless a program has set them.
 * @property {boolean} ignoreErrors
 * @property {boolean | 'auto'} colorMode
 * @property {((stream: any) => any) | undefined} inspectOptionsFor
 * @property {number} groupWidth
 * @property {string} indent
 * @property {Map<string, number>} counts
 * @property {Map<string, number>} times
 */

const [OUT, ERR] = [1, 2];
const STREAM_NAMES = ['stdin', 'stdout', 'stderr'];
/** @type {(boolean | undefined)[]} */
const isTerminal = [];
const noop = () => {};
const extras = () => require('./extras.js');

/** @param {State} state @param {number} fd @returns {any} Undefined if there is no stream that a program could have patched. */
function streamOf(state, fd) {
  if (state.streams[fd] !== undefined) return state.streams[fd];
  const isRelayed = require.loaded('builtins/worker_threads/thread')?.isCaptured(fd);
  return isRelayed || require.loaded('builtins/stream/stdio')?.isMade(fd) ? require('process')[STREAM_NAMES[fd]] : undefined;
}

/** @param {State} state @param {number} fd @returns {object | undefined} */
function inspectOptionsOf(state, fd) {
  const stream = streamOf(state, fd);
  const given = state.inspectOptionsFor?.(stream);
  let colors = state.colorMode;
  if (colors === 'auto') {
    const isTTY = stream ? stream.isTTY : (isTerminal[fd] ??= binding('tty').kindOf(fd) === 'tty');
    colors = (isTTY || binding('tty').isColorForced()) && require('../tty/colors.js').wantsColor(stream ?? fd);
  }
  return colors ? { colors, ...given } : given;
}

/** One for each stream, since writes that share a callback share a tick. @type {WeakMap<object, Function>} */
const writeCallbacks = new WeakMap();

/** @param {any} stream @param {string} text A stream that fails must not bring the program down. */
function writeIgnoringErrors(stream, text) {
  if (require.loaded('builtins/stream/sync-writable')?.writeDirectly(stream, text)) return;
  if (!writeCallbacks.has(stream)) {
    writeCallbacks.set(stream, (/** @type {unknown} */ error) => {
      if (error && !stream._writableState?.errorEmitted && stream.listenerCount('error') === 0) stream.once('error', noop);
    });
  }
  try {
    stream.once('error', noop);
    stream.write(text, writeCallbacks.get(stream));
  } catch (error) {
    if (error instanceof RangeError && error.message.startsWith('Maximum call stack')) throw error;
  } finally {
    stream.removeListener('error', noop);
  }
}

/** @param {State} state @param {number} fd @param {string} text */
function print(state, fd, text) {
  const { indent } = state;
  const line = indent === '' ? `${text}\n` : `${indent}${text.replaceAll('\n', `\n${indent}`)}\n`;
  const stream = streamOf(state, fd);
  if (stream === undefined) writeAll(fd, line);
  else if (state.ignoreErrors) writeIgnoringErrors(stream, line);
  else stream.write(line);
}

/** @param {State} state @param {number} fd @param {string} method @param {unknown[]} args */
function log(state, fd, method, args) {
  require.loaded('builtins/diagnostics_channel/index')?.channel(`console.${method}`).publish(args);
  print(state, fd, formatList(inspectOptionsOf(state, fd), args));
}

/** @param {any} console @param {State} state @returns {Record<string, (...args: any[]) => void>} */
function methodsOf(console, state) {
  /** @param {unknown[]} label */
  function group(...label) {
    if (label.length > 0) console.log(...label);
    state.indent += ' '.repeat(state.groupWidth);
  }
  /** @param {unknown[]} args */
  const trace = (...args) => extras().trace(console, formatList(inspectOptionsOf(state, ERR), args), trace);
  return {
    log: (...args) => log(state, OUT, 'log', args),
    info: (...args) => log(state, OUT, 'info', args),
    debug: (...args) => log(state, OUT, 'debug', args),
    warn: (...args) => log(state, ERR, 'warn', args),
    error: (...args) => log(state, ERR, 'error', args),
    dir: (value, options) =>
      print(state, OUT, inspect(value, { customInspect: false, ...inspectOptionsOf(state, OUT), ...options })),
    time: (label = 'default') => extras().time(state, `${label}`),
    timeEnd: (label = 'default') => extras().timeEnd(console, state, `${label}`),
    timeLog: (label = 'default', ...data) => extras().timeLog(console, state, `${label}`, data),
    trace,
    assert: (holds, ...args) => void (holds || extras().failAssertion(console, args)),
    clear: () => extras().clear(console._stdout),
    count: (label = 'default') => extras().count(console, state, `${label}`),
    countReset: (label = 'default') => extras().countReset(state, `${label}`),
    group: (...label) => group(...label),
    groupCollapsed: (...label) => group(...label),
    groupEnd: () => void (state.indent = state.indent.slice(0, state.indent.length - state.groupWidth)),
    table: (data, columns) => require('./table.js').logTable(console, data, columns, inspectOptionsOf(state, OUT)),
    dirxml: (...args) => log(state, OUT, 'log', args),
  };
}

/** @param {any} console @param {Partial<State>} settings @returns The methods, bound to that console. */
function setUp(console, settings) {
  /** @type {State} */
  const state = {
    streams: [],
    ignoreErrors: true,
    colorMode: 'auto',
    inspectOptionsFor: undefined,
    groupWidth: 2,
    indent: '',
    counts: new Map(),
    times: new Map(),
    ...settings,
  };
  for (const fd of [OUT, ERR]) {
    Object.defineProperty(console, `_${STREAM_NAMES[fd]}`, {
      configurable: true,
      get: () => state.streams[fd] ?? require('process')[STREAM_NAMES[fd]],
      set(stream) {
        state.streams[fd] = stream;
      },
    });
  }
  Object.defineProperties(console, {
    _ignoreErrors: {
      configurable: true,
      get: () => state.ignoreErrors,
      set(value) {
        state.ignoreErrors = value;
      },
    },
    _times: { configurable: true, writable: true, value: state.times },
    [kIsConsole]: { value: true },
  });
  return methodsOf(console, state);
}

const kIsConsole = Symbol('kIsConsole');
const console = Object.create({}, { [Symbol.toStringTag]: { value: 'console', configurable: true } });
// The last three speak only to an attached debugger.
Object.assign(console, setUp(console, {}), { profile() {}, profileEnd() {}, timeStamp() {} });
defineLazy(console, 'Console', () => require('./class.js').defineConsole(setUp, kIsConsole));

module.exports = console;
