// Reads and compiles a program's source text.
'use strict';
const native = binding('source');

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
 * @param {(code: string, filename: string) => any} compile
 * @returns {typeof compile} The same, with the place of a syntax error shown at the top of its stack.
 */
const showingSyntaxErrors = (compile) => (code, filename) => {
  try {
    return compile(code, filename);
  } catch (error) {
    if (error instanceof SyntaxError) require('../runtime/excerpts.js').markSyntaxError(error, filename);
    throw error;
  }
};

module.exports = {
  compileCommonJS: showingSyntaxErrors(native.compileCommonJS),
  readSource,
  runScript: showingSyntaxErrors(native.runScript),
};
