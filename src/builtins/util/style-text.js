'use strict';
const { invalidArgType, invalidArgValue } = require('../../runtime/errors.js');
const { validateBoolean, validateObject, validateOneOf, validateString } = require('../../runtime/validate.js');
const { inspect } = require('./inspect.js');

const RESET_WEIGHT = 22;

/** @param {any} style @returns {[open: number | string, close: number]} */
function codesOf(style) {
  if (typeof style === 'string' && style.startsWith('#')) {
    if (!/^#([\da-f]{3}){1,2}$/i.test(style))
      throw invalidArgValue('format', style, 'must be a valid hex color (#RGB or #RRGGBB)');
    const digits = style.length === 4 ? style.replace(/\w/g, '$&$&') : style;
    return [`38;2;${[1, 3, 5].map((at) => parseInt(digits.slice(at, at + 2), 16)).join(';')}`, 39];
  }
  const { colors } = /** @type {any} */ (inspect);
  if (typeof style !== 'string' || !Array.isArray(colors[style]))
    validateOneOf(style, 'format', Object.getOwnPropertyNames(colors));
  return colors[style];
}

/** @param {any} stream */
function showsColor(stream = require('process').stdout) {
  const { isNodeStream, isWebStream } = require('../stream/status.js');
  if (!isNodeStream(stream) && !isWebStream(stream))
    throw invalidArgType('stream', 'ReadableStream|WritableStream|Stream', stream);
  return require('../tty/colors.js').wantsColor(stream);
}

/** @param {string | string[]} format @param {string} text @param {any} options */
function styleText(format, text, options = {}) {
  validateString(text, 'text');
  validateObject(options, 'options');
  const { validateStream = true, stream } = options;
  validateBoolean(validateStream, 'options.validateStream');
  const styles = (Array.isArray(format) ? format : [format]).filter((style) => style !== 'none').map(codesOf);
  if (validateStream && !showsColor(stream)) return text;
  let inner = text;
  for (const [open, close] of styles) {
    // Where text styled earlier ends, this style resumes. Bold and dim add up, so those have to be closed first.
    const resume = `${close === RESET_WEIGHT ? `\x1b[${close}m` : ''}\x1b[${open}m`;
    inner = inner.replace(new RegExp(`\x1b\\[${close}m(?!$)`, 'g'), resume);
  }
  return styles.reduceRight((styled, [open, close]) => `\x1b[${open}m${styled}\x1b[${close}m`, inner);
}

module.exports = { styleText };
