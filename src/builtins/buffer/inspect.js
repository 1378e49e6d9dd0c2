// How util.inspect shows a Buffer.
'use strict';
const { HEX } = require('./encodings.js');

// Listing an object's own keys lists every index too, so a larger Buffer is shown without its other properties.
const MOST_BYTES_WITH_PROPERTIES = 64 * 1024;

/** @param {any} buffer @param {any} options @returns {string} The properties that are not indexes. */
function describeProperties(buffer, options) {
  if (!options || buffer.length > MOST_BYTES_WITH_PROPERTIES) return '';
  const keys = Reflect.ownKeys(buffer)
    .slice(buffer.length)
    .filter((key) => options.showHidden || Object.prototype.propertyIsEnumerable.call(buffer, key));
  if (keys.length === 0) return '';
  const properties = Object.fromEntries(keys.map((key) => [key, buffer[key]]));
  return require('util')
    .inspect(properties, { ...options, breakLength: Infinity, compact: true })
    .slice('{ '.length, -' }'.length);
}

/** @param {Uint8Array} buffer @param {object} [options] */
function describe(buffer, options) {
  const shown = Math.trunc(Math.min(require('./index.js').INSPECT_MAX_BYTES, buffer.length));
  const hidden = buffer.length - shown;
  const digits = binding('buffer')
    .toString(buffer, 0, shown, HEX)
    .replace(/..(?!$)/g, '$& ');
  const contents = hidden > 0 ? `${digits} ... ${hidden} more byte${hidden > 1 ? 's' : ''}` : digits;
  const name = (typeof buffer.constructor === 'function' && buffer.constructor.name) || 'Buffer';
  return `<${name} ${[contents, describeProperties(buffer, options)].filter(Boolean).join(', ')}>`;
}

module.exports = { describe };
