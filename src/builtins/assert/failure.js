// Turns what was passed as an assertion's message into the error to throw.
'use strict';
const { currentCallSites } = require('../../runtime/call-sites.js');
const { codedError, invalidArgType } = require('../../runtime/errors.js');
const { AssertionError } = require('./assertion-error.js');

/** @param {unknown} value */
const isError = (value) => Error.isError(value) || value instanceof Error;

/** @param {string} name @param {string} reason */
const ambiguous = (name, reason) =>
  codedError(TypeError, 'ERR_AMBIGUOUS_ARGUMENT', `The "${name}" argument is ambiguous. ${reason}`);

/**
 * @param {any[]} given An error, a format and its arguments, a function of the two values, or nothing.
 * @param {{ actual?: unknown, expected?: unknown, operator: string, stackStartFn: Function, diff?: string }} details
 * @param {() => string | undefined} [describe] Words it if the caller did not.
 * @returns {unknown}
 */
function failure([message, ...rest], details, describe) {
  if (rest.length > 0 && (isError(message) || typeof message === 'function')) {
    const what = isError(message)
      ? `was passed as error object "${message}"`
      : `with function "${message.name || 'anonymous'}"`;
    return ambiguous('message', `The error message ${what} has trailing arguments that would be ignored.`);
  }
  if (isError(message)) return message;
  if (typeof message === 'function') return new AssertionError({ ...details, message: computeMessage(message, details) });
  if (message == null)
    return Object.assign(new AssertionError({ ...details, message: describe?.() }), { generatedMessage: true });
  if (typeof message !== 'string') return invalidArgType('message', 'string|function', message);
  return new AssertionError({ ...details, message: require('util').format(message, ...rest) });
}

/** A faulty message must not hide the failure. @param {Function} compute @param {{ actual?: unknown, expected?: unknown }} values */
function computeMessage(compute, { actual, expected }) {
  try {
    const message = compute(actual, expected);
    return typeof message === 'string' ? message : undefined;
  } catch {
    return undefined;
  }
}

/** @param {string} line @param {number} column Of the called name, from 0. @returns {string} The call, as far as the line has it. */
function callAt(line, column) {
  let start = column;
  while (start > 0 && /[\p{ID_Continue}$.?[\]'"]/u.test(line[start - 1])) start--;
  let depth = 0;
  for (const { 0: token, index } of line.slice(start).matchAll(/(['"`])(?:\\.|(?!\1)[^\\])*\1|[();]/g)) {
    if (token === ';' && depth === 0) return line.slice(start, start + index);
    if (token === '(') depth++;
    if (token === ')' && --depth <= 0) return line.slice(start, start + index + 1 + depth);
  }
  return line.slice(start).trimEnd();
}

/** @param {Function} callee @returns {string | undefined} The source of the running call to it. */
function sourceOfCall(callee) {
  const [site] = currentCallSites(1, callee);
  const [file, number] = [site?.getFileName(), site?.getLineNumber()];
  const line = file && number ? binding('frames').lineText(file, number) : undefined;
  if (!line) return undefined;
  const call = callAt(line, (site.getColumnNumber() ?? 1) - 1);
  return call.replace(/[\0-\x08\v\f\x0e-\x1f]/g, (control) => JSON.stringify(control).slice(1, -1));
}

/** @param {any} caller @param {unknown[]} args Of `ok`. */
function falsy(caller, args) {
  return failure(args.slice(1), { ...caller, actual: args[0], expected: true }, () => {
    if (args.length === 0) return 'No value argument passed to `assert.ok()`';
    const source = sourceOfCall(caller.stackStartFn);
    return source && `The expression evaluated to a falsy value:\n\n  ${source}\n`;
  });
}

module.exports = { ambiguous, failure, falsy, isError };
