// Runs code that comes from the command line or from standard input.
'use strict';
const { builtinModules } = require('../modules/builtin-names.js');
const { moduleAt, requireFor } = require('../modules/commonjs.js');
const { runScript } = require('../modules/source.js');
const { defineLazy } = require('../runtime/lazy.js');
const { hasOption, settings } = require('../runtime/settings.js');

function readStandardInput() {
  if (settings.args[0] !== '-' && require('tty').isatty(0)) {
    binding('runtime').writeAll(2, 'gyre: name a file to run; there is no REPL. See gyre --help.\n');
    binding('runtime').exit(9);
  }
  return binding('source').read();
}

/** @param {string | undefined} code */
function runInline(code) {
  const name = code === undefined ? '[stdin]' : '[eval]';
  const module = Object.assign(moduleAt(binding('resolve').absolutePath(name)), { id: name, path: '.' });
  Object.assign(globalThis, { module, exports: module.exports, require: requireFor(module), __filename: name, __dirname: '.' });
  for (const builtin of builtinModules) {
    if (!/[/:]/.test(builtin) && !(builtin in globalThis)) defineLazy(globalThis, builtin, () => require(builtin), false);
  }
  const value = runScript(code ?? readStandardInput(), name);
  if (hasOption('--print')) binding('runtime').writeAll(1, `${value}\n`);
}

module.exports = { runInline };
