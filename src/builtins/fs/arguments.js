// The arguments that many operations share, in the form that the bindings take.
'use strict';
const { parseMode, validateInt32 } = require('../../runtime/validate.js');
const { UTF8, findEncoding } = require('../buffer/encodings.js');
const { O_APPEND, O_CREAT, O_EXCL, O_RDONLY, O_RDWR, O_SYNC, O_TRUNC, O_WRONLY } = binding('fs').constants;

const errors = () => require('../../runtime/errors.js');

/** @type {Record<string, any>} */
const NO_OPTIONS = Object.freeze({ __proto__: null });

/** @type {Map<unknown, number>} */
const FLAGS = new Map();
for (const [names, flags] of /** @type {[string, number][]} */ ([
  ['r', O_RDONLY],
  ['rs sr', O_SYNC],
  ['w', O_CREAT | O_TRUNC | O_WRONLY],
  ['wx xw', O_CREAT | O_TRUNC | O_WRONLY | O_EXCL],
  ['a', O_CREAT | O_APPEND | O_WRONLY],
  ['ax xa', O_CREAT | O_APPEND | O_WRONLY | O_EXCL],
  ['as sa', O_CREAT | O_APPEND | O_WRONLY | O_SYNC],
])) {
  for (const name of names.split(' ')) FLAGS.set(name, flags).set(`${name}+`, (flags & ~O_WRONLY) | O_RDWR);
}

/** @param {unknown} flags @returns {number} */
function toFlags(flags) {
  if (typeof flags === 'number') return (validateInt32(flags, 'flags'), flags);
  const known = FLAGS.get(flags ?? 'r');
  if (known === undefined) throw errors().invalidArgValue('flags', flags);
  return known;
}

/** @param {unknown} mode @param {number} [usual] */
const toMode = (mode, usual) => parseMode(mode ?? usual, 'mode');

/** @param {any} mode Three bits, as access and copyFile take. */
function toSmallMode(mode) {
  if (mode === undefined || mode === null) return 0;
  if (typeof mode !== 'number') throw errors().invalidArgType('mode', 'integer', mode);
  if (!(mode > -1 && mode < 8)) throw errors().outOfRange('mode', '>= 0 && <= 7', mode);
  return mode | 0;
}

/** @param {any} options An object, or just its encoding. @returns {Record<string, any>} */
function toOptions(options) {
  if (options === undefined || options === null || typeof options === 'function') return NO_OPTIONS;
  if (typeof options === 'string') options = { encoding: options };
  if (typeof options !== 'object') throw errors().invalidArgType('options', 'string|Object', options);
  toEncoding(options.encoding);
  if (options.signal !== undefined) require('../../runtime/validate.js').validateAbortSignal(options.signal, 'options.signal');
  return options;
}

/** @param {any} encoding @param {number} [usual] @returns {number | undefined} Its number, or undefined for bytes. */
function toEncoding(encoding, usual) {
  if (encoding === 'utf8') return UTF8;
  if (!encoding) return usual;
  const id = typeof encoding === 'string' ? findEncoding(encoding) : -1;
  if (id < 0 && encoding !== 'buffer') throw errors().invalidArgValue('encoding', encoding, 'is invalid encoding');
  return id < 0 ? undefined : id;
}

/** @param {any} time @returns {number} Seconds since 1970. */
function toUnixTimestamp(time, name = 'time') {
  if (typeof time === 'string' && !Number.isNaN(Number(time))) return Number(time);
  if (Number.isFinite(time)) return time < 0 ? Date.now() / 1000 : time;
  if (Object.prototype.toString.call(time) === '[object Date]') return time.getTime() / 1000;
  throw errors().invalidArgType(name, 'Date|Time in seconds', time);
}

/** @param {unknown} value @param {string} name @returns {boolean} False if it is left out. */
function toSwitch(value, name) {
  if (value !== undefined && typeof value !== 'boolean') throw errors().invalidArgType(name, 'boolean', value);
  return value === true;
}

/** @param {unknown} path @returns {string | Uint8Array} */
const toPath = (path, name = 'path') => (typeof path === 'string' && !path.includes('\0') ? path : errors().toPath(path, name));

/** @type {typeof import('../buffer/create.js') | undefined} */
let loadedBuffers;
const buffers = () => (loadedBuffers ??= require('../buffer/create.js'));

/** @returns {any} */
const bufferClass = () => buffers().Buffer;

/** @param {unknown} path @returns {string} */
function toPathText(path, name = 'path') {
  const checked = toPath(path, name);
  return typeof checked === 'string' ? checked : bufferClass().from(checked).toString();
}

/** @param {string | ArrayBuffer} result What a binding gave, with or without an encoding. */
const textOrBuffer = (result) => (typeof result === 'string' ? result : buffers().bufferOver(result));

/** @param {string} raw A name with one character for each byte. @param {any} encoding */
function decodeName(raw, encoding) {
  const bytes = bufferClass().from(raw, 'latin1');
  return encoding === 'buffer' ? bytes : bytes.toString(encoding || 'utf8');
}

/** @param {{ aborted: boolean, reason: unknown } | undefined} signal @returns {Error | undefined} */
const abortErrorOf = (signal) => (signal?.aborted ? new (errors().AbortError)(undefined, { cause: signal.reason }) : undefined);

module.exports = {
  NO_OPTIONS,
  abortErrorOf,
  bufferClass,
  decodeName,
  textOrBuffer,
  toEncoding,
  toFlags,
  toMode,
  toOptions,
  toPath,
  toPathText,
  toSmallMode,
  toSwitch,
  toUnixTimestamp,
};
