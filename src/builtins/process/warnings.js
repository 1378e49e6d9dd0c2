// process.emitWarning, and what is printed for a warning.
'use strict';
const { nextTick } = require('../../runtime/dispatch.js');
const { invalidArgType } = require('../../runtime/errors.js');
const { hasOption, optionValues } = require('../../runtime/settings.js');
const { validateString } = require('../../runtime/validate.js');
const process = require('process');

/** @param {any} warning @param {any} [type] @param {any} [code] @param {Function} [below] */
function emitWarning(warning, type, code, below) {
  let detail;
  if (typeof type === 'function') [below, type, code] = [type, undefined, undefined];
  else if (type !== null && typeof type === 'object' && !Array.isArray(type)) ({ type, code, detail, ctor: below } = type);
  if (typeof code === 'function') [below, code] = [code, undefined];
  if (type !== undefined) validateString(type, 'type');
  if (code !== undefined) validateString(code, 'code');

  if (typeof warning === 'string') {
    const fields = {
      name: type || 'Warning',
      ...(code !== undefined && { code }),
      ...(typeof detail === 'string' && { detail }),
    };
    warning = Object.assign(new Error(warning), fields);
    /** @type {any} */ (Error).captureStackTrace(warning, below ?? emitWarning);
  } else if (!(warning instanceof Error)) {
    throw invalidArgType('warning', 'Error|string', warning);
  }

  const isDeprecation = warning.name === 'DeprecationWarning';
  if (isDeprecation && process.noDeprecation) return;
  const throws = isDeprecation && process.throwDeprecation;
  nextTick(() => {
    if (throws) throw warning;
    process.emit('warning', warning);
  });
}

let hinted = false;

/** @param {any} warning */
function printWarning(warning) {
  if (!(warning instanceof Error)) return;
  const { name, code, detail, stack } = /** @type {any} */ (warning);
  const isDeprecation = name === 'DeprecationWarning';
  const disabled = optionValues('--disable-warning');
  if (disabled.includes(code) || disabled.includes(name) || (isDeprecation && process.noDeprecation)) return;

  const traced = hasOption('--trace-warnings') || process.traceProcessWarnings || (isDeprecation && process.traceDeprecation);
  const summary = typeof warning.toString === 'function' ? warning.toString() : Error.prototype.toString.call(warning);
  const lines = [`(${process.release.name}:${process.pid}) ${code ? `[${code}] ` : ''}${traced && stack ? stack : summary}`];
  if (typeof detail === 'string') lines.push(detail);
  if (!traced && !hinted) {
    hinted = true;
    lines.push(
      `(Use \`gyre --trace-${isDeprecation ? 'deprecation' : 'warnings'} ...\` to show where the warning was created)`,
    );
  }
  if (!redirect(`${lines.join('\n')}\n`)) require('console').error(lines.join('\n'));
}

/** @param {string} text @returns {boolean} Whether it went to the file that was asked for. */
function redirect(text) {
  const file = optionValues('--redirect-warnings').at(-1) ?? process.env.NODE_REDIRECT_WARNINGS;
  try {
    if (file) require('fs').appendFileSync(file, text);
    return Boolean(file);
  } catch {
    return false;
  }
}

module.exports = { emitWarning, printWarning };
