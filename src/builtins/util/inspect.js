// inspect and format, which load the formatter only for a value that needs it.
'use strict';
const { shortFormat, shortInspect } = require('./short-text.js');

const formatter = () => require('./formatter.js');

/** Whether a program has had the chance to change the default options. */
let isCustomised = false;

/** @param {unknown[]} args @returns {string} */
function inspect(...args) {
  return (args.length === 1 && !isCustomised ? shortInspect(args[0]) : undefined) ?? formatter().inspect(...args);
}
Object.defineProperty(inspect, 'length', { value: 2 });
inspect.custom = Symbol.for('nodejs.util.inspect.custom');
for (const name of ['defaultOptions', 'colors', 'styles']) {
  function holder() {
    isCustomised ||= name === 'defaultOptions';
    return formatter().inspect;
  }
  Object.defineProperty(inspect, name, {
    configurable: true,
    enumerable: name !== 'defaultOptions',
    get: () => holder()[name],
    set(value) {
      holder()[name] = value;
    },
  });
}

/** @param {object | undefined} options @param {unknown[]} args @returns {string} */
function formatList(options, args) {
  const text = shortFormat(args, options !== undefined || isCustomised);
  return text ?? (options ? formatter().formatWithOptions(options, ...args) : formatter().format(...args));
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
