// inspect and format. Strings and numbers are dealt with here, so that printing them does not load the formatter.
'use strict';

/** @type {any} */
let loaded;
const formatter = () => (loaded ??= require('./formatter.js'));

/** @param {unknown[]} args @returns {string} */
function inspect(...args) {
  return formatter().inspect(...args);
}
Object.defineProperty(inspect, 'length', { value: 2 });
inspect.custom = Symbol.for('nodejs.util.inspect.custom');
for (const name of ['defaultOptions', 'colors', 'styles']) {
  Object.defineProperty(inspect, name, {
    configurable: true,
    enumerable: name !== 'defaultOptions',
    get: () => formatter().inspect[name],
    set: (value) => void (formatter().inspect[name] = value),
  });
}

/** @param {unknown} value @param {boolean} isPlain Whether no option changes how a number looks. */
function simpleText(value, isPlain) {
  if (typeof value === 'string') return value;
  const isSimple = typeof value === 'number' || typeof value === 'boolean' || value === null || value === undefined;
  if (!isSimple || !isPlain) return undefined;
  return Object.is(value, -0) ? '-0' : `${value}`;
}

/** @param {unknown[]} args @param {boolean} isPlain @returns {string | undefined} Undefined if it takes the formatter. */
function formatSimply(args, isPlain) {
  const first = args[0];
  if (args.length > 1 && typeof first === 'string' && first.includes('%')) return undefined;
  let text = '';
  for (let i = 0; i < args.length; i++) {
    const piece = simpleText(args[i], isPlain);
    if (piece === undefined) return undefined;
    text = i === 0 ? piece : `${text} ${piece}`;
  }
  return text;
}

/** @param {object | undefined} options @param {unknown[]} args @returns {string} */
function formatList(options, args) {
  const isPlain = options === undefined && !loaded?.inspectDefaultOptions.numericSeparator;
  return formatSimply(args, isPlain) ?? (options ? formatter().formatWithOptions(options, ...args) : formatter().format(...args));
}

/** @param {unknown[]} args */
const format = (...args) => formatList(undefined, args);

/** @type {(options: object, ...args: unknown[]) => string} */
const formatWithOptions = (options, ...args) => formatter().formatWithOptions(options, ...args);

/** @type {(text: string) => string} */
const stripVTControlCharacters = (text) => formatter().stripVTControlCharacters(text);

/** @param {string} text @returns {number} The columns that it takes on a terminal. */
const widthOf = (text) => (/^[ -~]*$/.test(text) ? text.length : formatter().getStringWidth(text));

module.exports = { format, formatList, formatWithOptions, inspect, stripVTControlCharacters, widthOf };
