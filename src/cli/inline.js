// Runs code that comes from the command line or from standard input.
'use strict';
const { builtinModules } = require('../modules/builtin-names.js');
const { moduleAt, requireFor } = require('../modules/commonjs.js');
const { hasTypes, isModule, turnsOutModule } = require('../modules/formats.js');
const { runScript } = require('../modules/source.js');
const { defineLazy } = require('../runtime/lazy.js');
const { hasOption, optionValues, settings } = require('../runtime/settings.js');

const INPUT_TYPES = ['commonjs', 'module', 'commonjs-typescript', 'module-typescript'];

/** @param {string} code @returns {any} As --input-type says; else it is TypeScript only if it is no JavaScript. */
function formatOfInline(code) {
  const given = optionValues('--input-type').at(-1);
  if (given !== undefined) {
    require('../runtime/validate.js').validateOneOf(given, '--input-type', INPUT_TYPES);
    return given;
  }
  const { parses } = binding('parser');
  if (parses(code, false) || !parses(code, true)) return turnsOutModule(code, undefined) ? 'module' : 'commonjs';
  return turnsOutModule(code, 'typescript') ? 'module-typescript' : 'commonjs-typescript';
}

/** @param {string} code @param {string} name @param {boolean} typed */
function runAsScript(code, name, typed) {
  const module = Object.assign(moduleAt(binding('resolve').absolutePath(name)), { id: name, path: '.' });
  Object.assign(globalThis, { module, exports: module.exports, require: requireFor(module), __filename: name, __dirname: '.' });
  const value = runScript(code, name, typed);
  if (hasOption('--print')) require('console').log(value);
}

/** @param {string | undefined} given */
function runInline(given) {
  const name = given === undefined ? '[stdin]' : settings.threadId ? '[worker eval]' : '[eval]';
  const code = given ?? binding('source').read();
  const format = formatOfInline(code);
  for (const builtin of settings.threadId ? [] : builtinModules) {
    if (!/[/:]/.test(builtin) && !(builtin in globalThis)) defineLazy(globalThis, builtin, () => require(builtin), false);
  }
  if (!isModule(format)) return runAsScript(code, name, hasTypes(format));
  if (hasOption('--print')) {
    throw require('../runtime/errors.js').codedError(
      Error,
      'ERR_EVAL_ESM_CANNOT_PRINT',
      '--print cannot be used with ESM input',
    );
  }
  return require('../modules/esm/index.js').runEntry(name, code, hasTypes(format));
}

module.exports = { runInline };
