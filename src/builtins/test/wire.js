// A test file's events travel to the runner as marked lines of its standard output, which keeps them in order with its logging.
'use strict';
const { inspect } = require('util');
const { failure } = require('./outcome.js');

const MARK = '\x1egyre-test\x1f';
const { stringify } = JSON;

/** @param {any} value */
const portable = (value) => (Object(value) === value || ['bigint', 'symbol'].includes(typeof value) ? inspect(value) : value);

/** @param {any} error A test's failure. */
function flatten({ failureType, message, cause }) {
  if (typeof cause?.stack !== 'string') return { failureType, message, value: portable(cause) };
  const fields = [...Object.keys(cause), 'name', 'message', 'stack'].map((key) => [key, portable(cause[key])]);
  return { failureType, message, fields: Object.fromEntries(fields), shown: inspect(cause) };
}

/** @param {any} flat */
function revive({ failureType, message, value, fields, shown }) {
  const cause = fields ? Object.assign(new Error(), fields) : value;
  if (fields) Object.defineProperty(cause, inspect.custom, { value: () => shown });
  return Object.assign(failure(failureType, cause), { message });
}

/** @type {import('./outcome.js').Emit} */
function sendEvent(type, data) {
  const error = data.details?.error;
  const sent = error ? { ...data, details: { ...data.details, error: flatten(error) } } : data;
  binding('runtime').writeAll(1, `${MARK}${stringify([type, sent])}\n`);
}

/** @param {string} line @param {string} file @param {import('./outcome.js').Emit} emit */
function receiveLine(line, file, emit) {
  const at = line.indexOf(MARK);
  if (at !== 0) emit('test:stdout', { file, message: `${at < 0 ? line : line.slice(0, at)}\n` });
  if (at < 0) return;
  // The file was killed in mid-line, or something else wrote into it.
  if (!line.endsWith('}]')) return emit('test:stdout', { file, message: `${line.slice(at + MARK.length)}\n` });
  const [type, data] = JSON.parse(line.slice(at + MARK.length));
  if (data.details?.error) data.details.error = revive(data.details.error);
  return emit(type, data);
}

module.exports = { receiveLine, sendEvent };
