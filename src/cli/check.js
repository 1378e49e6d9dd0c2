// --check: compiles a program without running it. A syntax error is thrown as it would be in a run.
'use strict';
const { Module } = require('../modules/commonjs.js');
const { formatOf, hasTypes, isModule, turnsOutModule } = require('../modules/formats.js');
const { compileCommonJS, readSource } = require('../modules/source.js');
const { optionValues } = require('../runtime/settings.js');

/** @param {string | undefined} file Without it, standard input is checked. */
function checkSyntax(file) {
  const name = file === undefined ? '[stdin]' : Module._resolveFilename(binding('resolve').absolutePath(file), null, true);
  const code = file === undefined ? binding('source').read() : readSource(name);
  const format = file === undefined ? /** @type {any} */ (optionValues('--input-type').at(-1)) : formatOf(name);
  if (isModule(format) || turnsOutModule(code, format)) binding('graph_loading').parse(code, name, undefined, hasTypes(format));
  else compileCommonJS(code, name, hasTypes(format));
}

module.exports = { checkSyntax };
