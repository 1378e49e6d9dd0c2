// The console's counters, timers and other less used methods.
'use strict';
const { now } = binding('runtime');

/** @typedef {{ counts: Map<string, number>, times: Map<string, number> }} State */

/** @param {string} message */
const warn = (message) => require('process').emitWarning(message);

/** @param {any} console @param {State} state @param {string} label */
function count(console, { counts }, label) {
  counts.set(label, (counts.get(label) ?? 0) + 1);
  console.log(`${label}: ${counts.get(label)}`);
}

/** @param {State} state @param {string} label */
function countReset({ counts }, label) {
  if (!counts.delete(label)) warn(`Count for '${label}' does not exist`);
}

/** @param {number} ms */
function formatDuration(ms) {
  if (ms < 1000) return `${Number(ms.toFixed(3))}ms`;
  if (ms < 60_000) return `${(ms / 1000).toFixed(3)}s`;
  const [hours, minutes] = [Math.floor(ms / 3_600_000), Math.floor(ms / 60_000) % 60];
  const seconds = ((ms % 60_000) / 1000).toFixed(3).padStart(6, '0');
  return hours > 0
    ? `${hours}:${String(minutes).padStart(2, '0')}:${seconds} (h:mm:ss.mmm)`
    : `${minutes}:${seconds} (m:ss.mmm)`;
}

/** @param {State} state @param {string} label */
function time({ times }, label) {
  if (times.has(label)) warn(`Label '${label}' already exists for console.time()`);
  else times.set(label, now());
}

/** @param {any} console @param {State} state @param {string} label @param {unknown[]} data */
function timeLog(console, { times }, label, data, method = 'timeLog') {
  const start = times.get(label);
  if (start === undefined) warn(`No such label '${label}' for console.${method}()`);
  else console.log('%s: %s', label, formatDuration(now() - start), ...data);
}

/** @param {any} console @param {State} state @param {string} label */
function timeEnd(console, state, label) {
  timeLog(console, state, label, [], 'timeEnd');
  state.times.delete(label);
}

/** @param {any} console @param {string} message @param {Function} below */
function trace(console, message, below) {
  const holder = { name: 'Trace', message, stack: '' };
  require('../../runtime/stacks.js').ErrorConstructor.captureStackTrace(holder, below);
  console.error(holder.stack);
}

/** @param {any} console @param {unknown[]} args */
function failAssertion(console, args) {
  if (typeof args[0] === 'string') console.warn(`Assertion failed: ${args[0]}`, ...args.slice(1));
  else console.warn('Assertion failed', ...args);
}

/** @param {any} stream */
function clear(stream) {
  if (!stream.isTTY || require('process').env.TERM === 'dumb') return;
  const { clearScreenDown, cursorTo } = require('../readline/cursor.js');
  cursorTo(stream, 0, 0);
  clearScreenDown(stream);
}

module.exports = { clear, count, countReset, failAssertion, time, timeEnd, timeLog, trace };
