// The reporters for people: spec and dot.
'use strict';
const { inspect, styleText } = require('util');

const DOTS_PER_LINE = 20;

/** @param {string} text @param {number} depth */
const indent = (text, depth) => text.replace(/^/gm, '  '.repeat(depth));

/** @param {object | undefined} stream @returns {(style: string, text: string) => string} */
const painterFor = (stream) => (style, text) => (stream ? styleText(style, text, { stream }) : text);

/** @param {ReturnType<typeof painterFor>} paint @param {any} data */
function resultLine(paint, { name, skip, todo, expectFailure, details }) {
  const [style, symbol] = skip ? ['gray', '﹣'] : !details.error ? ['green', '✔'] : todo ? ['yellow', '⚠'] : ['red', '✖'];
  const note = skip === true ? 'SKIP' : skip || (todo === true ? 'TODO' : todo) || (expectFailure && 'EXPECTED FAILURE');
  return `${paint(style, `${symbol} ${name}`)} ${paint('gray', `(${details.duration_ms}ms)`)}${note ? ` # ${note}` : ''}`;
}

/** @param {ReturnType<typeof painterFor>} paint @param {any} data */
function failureReport(paint, data) {
  const place = data.file ? `test at ${require('path').relative('', data.file)}:${data.line}:${data.column}\n` : '';
  return `\n${place}${resultLine(paint, data)}\n${indent(inspect(data.details.error.cause), 1)}\n`;
}

/** @param {string} type @param {any} data */
const hasOwnFailure = (type, data) => type === 'test:fail' && data.details.error.failureType !== 'subtestsFailed';

/** @param {object} [terminal] @returns {import('./formats.js').Format} */
function spec(terminal) {
  const paint = painterFor(terminal);
  let failures = '';
  /** @type {any} The test that started last. It gets a heading if a subtest starts before it ends. */
  let open;
  return (type, data) => {
    if (hasOwnFailure(type, data)) failures += failureReport(paint, data);
    switch (type) {
      case 'test:start': {
        const heading = open?.nesting < data.nesting ? `${indent(`▶ ${open.name}`, open.nesting)}\n` : '';
        open = data;
        return heading;
      }
      case 'test:pass':
      case 'test:fail':
        open = undefined;
        return `${indent(resultLine(paint, data), data.nesting)}\n`;
      case 'test:diagnostic':
        return `${indent(paint(data.level === 'error' ? 'red' : 'blue', `ℹ ${data.message}`), data.nesting)}\n`;
      case 'test:stdout':
      case 'test:stderr':
        return data.message;
      case 'test:summary':
        return failures && `\n${paint('red', '✖ failing tests:')}\n${failures}`;
      default:
        return '';
    }
  };
}

/** @param {object} [terminal] @returns {import('./formats.js').Format} */
function dot(terminal) {
  const paint = painterFor(terminal);
  let failures = '';
  let count = 0;
  return (type, data) => {
    if (hasOwnFailure(type, data)) failures += failureReport(paint, data);
    if (type === 'test:summary') return `\n${failures && `\n${paint('red', 'Failed tests:')}\n${failures}`}`;
    if (type !== 'test:pass' && type !== 'test:fail') return '';
    return (type === 'test:pass' ? paint('green', '.') : paint('red', 'X')) + (++count % DOTS_PER_LINE === 0 ? '\n' : '');
  };
}

module.exports = { dot, spec };
