// Reads and compiles a program's source text.
'use strict';
const native = binding('source');

if (require('../runtime/settings.js').hasOption('--enable-source-maps')) require('./source-maps.js');

/**
 * Once `fs` is in use it does the reading, since tools patch it to serve files of their own.
 * @param {string} filename
 * @returns {string}
 */
function readSource(filename) {
  const fs = require.loaded('builtins/fs/index');
  return fs?.readFileSync ? fs.readFileSync(filename, 'utf8') : native.read(filename);
}

/**
 * @typedef {object} ScriptOptions
 * @property {number} [lineOffset]
 * @property {number} [columnOffset]
 * @property {string[]} [params] Makes the code the body of a function with these parameters, and that the script's value.
 * @property {import('./helpers/origins.js').Importer} [importer] Serves import() in place of the main loader.
 */

/**
 * For code that is to run later, or in a realm that `installHelpers` of helpers/index.js has prepared. Throws syntax errors.
 * @param {string} code
 * @param {string} filename Which the engine must be given too, with no offsets: stacks apply those.
 * @param {ScriptOptions} [options]
 * @returns {string} What to give the engine.
 */
function rewriteScript(code, filename, { lineOffset, columnOffset, params, importer } = {}) {
  const text = native.rewriteScript(code, filename, lineOffset, columnOffset, params?.join(', '));
  const origin = native.slots[0];
  if (origin >= 0 && importer) require('./helpers/index.js').origins[origin].importer = importer;
  // A lone surrogate does not survive the trip through UTF-8.
  return params || code.isWellFormed() ? text : code;
}

module.exports = { compileCommonJS: native.compileCommonJS, readSource, rewriteScript, runScript: native.runScript };
