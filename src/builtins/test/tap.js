// The Test Anything Protocol, version 13.
'use strict';
const { inspect } = require('util');

/** @param {string} text */
const escape = (text) =>
  text.replace(/[\\#]/g, '\\$&').replace(/[\b\f\t\n\r]/g, (control) => JSON.stringify(control).slice(1, -1));

/** @param {[string, unknown]} field @returns {string[]} Lines of YAML. */
function toYaml([key, value]) {
  if (value === undefined) return [];
  if (typeof value === 'number' || typeof value === 'boolean') return [`${key}: ${value}`];
  if (value === null) return [`${key}: ~`];
  /** @type {string} */
  const text = typeof value === 'string' ? value : inspect(value);
  if (!text.includes('\n') && key !== 'stack') return [`${key}: '${text.replaceAll("'", "''")}'`];
  return [`${key}: |-`, ...text.split('\n').map((line) => `  ${line}`)];
}

/** @param {any} data */
function fieldsOf({ details: { duration_ms, type, error }, file, line, column }) {
  if (!error) return { duration_ms, type };
  const { failureType, message, exitCode, signal } = error;
  const { code = error.code, name, expected, actual, operator, stack } = Object(error.cause);
  const frames = String(stack)
    .match(/(?<=^ +at ).*/gm)
    ?.join('\n');
  const location = file && `${file}:${line}:${column}`;
  const kind = name === 'Error' ? undefined : name;
  return {
    duration_ms,
    type,
    location,
    failureType,
    exitCode,
    signal,
    error: message,
    code,
    name: kind,
    expected,
    actual,
    operator,
    stack: frames,
  };
}

/** @param {string} word @param {unknown} reason */
const directive = (word, reason) => (!reason ? '' : ` # ${word}${reason === true ? '' : ` ${escape(String(reason))}`}`);

/** @param {string} type @param {any} data @returns {string[]} */
function linesOf(type, data) {
  switch (type) {
    case 'test:start':
      return [`# Subtest: ${escape(data.name)}`];
    case 'test:plan':
      return [`1..${data.count}`];
    case 'test:pass':
    case 'test:fail': {
      const note =
        directive('SKIP', data.skip) + directive('TODO', data.todo) + directive('EXPECTED FAILURE', data.expectFailure);
      const block = ['---', ...Object.entries(fieldsOf(data)).flatMap(toYaml), '...'].map((line) => `  ${line}`);
      return [`${type === 'test:fail' ? 'not ok' : 'ok'} ${data.testNumber} - ${escape(data.name)}${note}`, ...block];
    }
    case 'test:diagnostic':
    case 'test:stdout':
    case 'test:stderr':
      return data.message
        .split('\n')
        .filter(Boolean)
        .map((/** @type {string} */ line) => `# ${escape(line)}`);
    default:
      return [];
  }
}

/** @returns {import('./formats.js').Format} */
function tap() {
  let header = 'TAP version 13\n';
  return (type, data) => {
    const text = linesOf(type, data).reduce((all, line) => `${all}${'    '.repeat(data.nesting ?? 0)}${line}\n`, header);
    header = '';
    return text;
  };
}

module.exports = { tap };
