'use strict';
const { notImplemented } = require('./errors.js');

/**
 * Stands in for functions and classes that docs/compatibility.md lists as not implemented.
 * @param {string} module
 * @param {string} names With spaces between them.
 * @returns {Record<string, Function>} Each throws when it is called or constructed.
 */
function missing(module, names) {
  /** @param {string} name */
  function standIn(name) {
    function refuse() {
      throw notImplemented(`${module}.${name}`);
    }
    return [name, Object.defineProperty(refuse, 'name', { value: name })];
  }
  return Object.fromEntries(names.split(' ').map(standIn));
}

module.exports = { missing };
