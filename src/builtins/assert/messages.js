// The text of a failed comparison.
'use strict';
const { stepsBetween } = require('../util/diff.js');
const { inspect } = require('../util/inspect.js');

/** @type {Record<string, string>} */
const HEADINGS = {
  deepStrictEqual: 'Expected values to be strictly deep-equal:',
  partialDeepStrictEqual: 'Expected values to be partially and strictly deep-equal:',
  strictEqual: 'Expected values to be strictly equal:',
  notDeepStrictEqual: 'Expected "actual" not to be strictly deep-equal to:',
  notStrictEqual: 'Expected "actual" to be strictly unequal to:',
};
const SHOWN_WHOLE = {
  compact: false,
  customInspect: false,
  depth: 1000,
  maxArrayLength: Infinity,
  showHidden: false,
  showProxy: false,
  sorted: true,
  getters: true,
};
const [LONGEST_INLINE_PAIR, MOST_LINES, CONTEXT_LINES] = [12, 50, 5];

/** @param {unknown} value */
const show = (value) => inspect(value, SHOWN_WHOLE);
/** @param {unknown} value */
const isObject = (value) => typeof value === 'object' && value !== null;
/** @param {unknown} a @param {unknown} b */
const areReferences = (a, b) => (isObject(a) && isObject(b)) || (typeof a === 'function' && typeof b === 'function');

/** @param {number} side @param {string} text */
function paint(side, text) {
  const stream = require('../stream/stdio.js').isMade(2) ? require('process').stderr : require('tty').isatty(2) && 2;
  return require('../tty/colors.js').wantsColor(stream) ? `\x1b[${side > 0 ? 32 : 31}m${text}\x1b[39m` : text;
}

/** @param {string[]} actual @param {string[]} expected @param {boolean} isFull @returns {{ body: string, skips: boolean }} */
function compareLines(actual, expected, isFull) {
  const steps = stepsBetween(actual, expected, (a, b) => a === b || `${a},` === b || a === `${b},`);
  const lines = [];
  let skips = false;
  for (let at = 0; at < steps.length;) {
    const [side, text] = steps[at];
    if (side !== 0) {
      lines.push(`${paint(side, side > 0 ? '+' : '-')} ${text}`);
      at++;
      continue;
    }
    const run = [];
    while (steps[at]?.[0] === 0) run.push(`  ${steps[at++][1]}`);
    const isLast = at === steps.length;
    if (!isFull && run.length > CONTEXT_LINES + (isLast ? 0 : 2)) {
      run.splice(CONTEXT_LINES, Infinity, ...(isLast ? [] : ['...', run[run.length - 1]]));
      skips ||= !isLast;
    }
    lines.push(run.join('\n'));
  }
  return { body: lines.join('\n'), skips };
}

/** @param {string} actual @param {string} expected Both are quoted. @returns {string} A line that points at where they part. */
function pointer(actual, expected) {
  let at = 0;
  while (at < actual.length && actual[at] === expected[at]) at++;
  return at >= 3 && at < actual.length && actual.length + expected.length <= 80 ? `\n${' '.repeat(at + 2)}^` : '';
}

/** @param {unknown} actual @param {unknown} expected @param {string} operator @param {boolean} isFull @param {string} [given] */
function describeDifference(actual, expected, operator, isFull, given) {
  const byReference = operator === 'strictEqual' && areReferences(actual, expected);
  const heading = given || (byReference ? 'Expected "actual" to be reference-equal to "expected":' : HEADINGS[operator]);
  const legend = `${paint(1, '+ actual')} ${paint(-1, '- expected')}`;
  const [left, right] = [show(actual), show(expected)];
  if (!left.includes('\n') && !right.includes('\n') && !(isObject(actual) && isObject(expected))) {
    const strings = [actual, expected].filter((value) => typeof value === 'string').length;
    const isShort = left.length + right.length - 2 * strings <= LONGEST_INLINE_PAIR && (actual !== 0 || expected !== 0);
    if (isShort) return `${heading}\n\n${left} !== ${right}\n`;
    return `${heading}\n${legend}\n\n${paint(1, '+')} ${left}\n${paint(-1, '-')} ${right}${strings === 2 ? pointer(left, right) : ''}\n`;
  }
  const lines = left.split('\n');
  if (left === right) {
    const isCut = !isFull && lines.length > MOST_LINES;
    const body = isCut ? `... Skipped lines\n${lines.slice(0, MOST_LINES).join('\n')}\n...}` : `\n${left}`;
    return `${given || 'Values have same structure but are not reference-equal:'}\n${body}\n`;
  }
  const { body, skips } = compareLines(lines, right.split('\n'), isFull);
  return `${heading}\n${legend}${skips ? '\n... Skipped lines' : ''}\n\n${body}\n`;
}

/** @param {unknown} actual @param {string} operator @param {boolean} isFull */
function describeSameness(actual, operator, isFull) {
  const byReference = operator === 'notStrictEqual' && areReferences(actual, actual);
  const heading = byReference ? 'Expected "actual" not to be reference-equal to "expected":' : HEADINGS[operator];
  const lines = show(actual).split('\n');
  if (lines.length === 1) return `${heading}${lines[0].length > 5 ? '\n\n' : ' '}${lines[0]}`;
  if (!isFull && lines.length > MOST_LINES) lines.splice(MOST_LINES - 4, Infinity, '...');
  return `${heading}\n\n${lines.join('\n')}\n`;
}

/** @param {unknown} actual @param {unknown} expected @param {string} operator @param {boolean} isFull */
function describeLoosely(actual, expected, operator, isFull) {
  /** @param {string} text */
  const cut = (text, most = 512) => (isFull || text.length <= most ? text : `${text.slice(0, most - 3)}...`);
  const [left, right] = [show(actual), show(expected)];
  if (operator !== 'deepEqual' && operator !== 'notDeepEqual') return `${cut(left)} ${operator} ${cut(right)}`;
  const not = operator === 'deepEqual' ? '' : 'not ';
  if (not && left === right) return `Expected "actual" not to be loosely deep-equal to:\n\n${cut(left, 1024)}`;
  return `Expected values ${not}to be loosely deep-equal:\n\n${cut(left)}\n\nshould ${not}loosely deep-equal\n\n${cut(right)}`;
}

/** @param {any} error Its stack would drown the difference. @returns {object} */
function withoutStack(error) {
  const copy = Object.setPrototypeOf({ ...error }, Object.getPrototypeOf(error));
  Object.defineProperty(copy, 'message', { value: error.message });
  if (!Object.hasOwn(error, 'cause')) return copy;
  return Object.defineProperty(copy, 'cause', { value: Error.isError(error.cause) ? withoutStack(error.cause) : error.cause });
}

/** @param {{ actual?: unknown, expected?: unknown, operator?: any, message?: unknown, diff?: string }} failure */
function describeFailure({ actual, expected, operator, message, diff }) {
  const showsDifference = /^(strict|deepStrict|partialDeepStrict)Equal$/.test(operator);
  if (message != null && !showsDifference) return String(message);
  if (actual instanceof Error && expected instanceof Error) [actual, expected] = [withoutStack(actual), withoutStack(expected)];
  const isFull = diff === 'full';
  if (showsDifference)
    return describeDifference(actual, expected, operator, isFull, message == null ? undefined : String(message));
  return Object.hasOwn(HEADINGS, operator)
    ? describeSameness(actual, operator, isFull)
    : describeLoosely(actual, expected, operator, isFull);
}

module.exports = { describeFailure };
