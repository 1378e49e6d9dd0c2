// The globals that a REPL's entries see.
'use strict';
const vm = require('vm');
const { builtinModules } = require('../../modules/builtin-names.js');
const { moduleAt, requireFor } = require('../../modules/commonjs.js');
const { defineLazy } = require('../../runtime/lazy.js');

/** @param {any} output */
function separateContext(output) {
  const context = vm.createContext();
  const own = new Set(vm.runInContext('Object.getOwnPropertyNames(globalThis)', context));
  for (const name of Object.getOwnPropertyNames(globalThis)) {
    if (!own.has(name)) defineLazy(context, name, () => Reflect.get(globalThis, name), false);
  }
  context.global = context;
  context.console = new (require('console').Console)(output);
  return context;
}

/** @param {any} repl */
function createContext(repl) {
  const context = repl.useGlobal ? globalThis : separateContext(repl.output);
  const module = Object.assign(moduleAt(binding('resolve').absolutePath('repl')), { id: '<repl>' });
  Object.assign(context, { module, require: requireFor(module) });
  for (const name of builtinModules) {
    if (!/[/:]|^_/.test(name) && !(name in context)) defineLazy(context, name, () => require(name), false);
  }
  for (const [name, field] of [
    ['_', 'last'],
    ['_error', 'lastError'],
  ]) {
    Object.defineProperty(context, name, {
      configurable: true,
      get: () => repl[field],
      set(value) {
        Object.defineProperty(context, name, { value, writable: true });
        repl.output.write(`Expression assignment to ${name} now disabled.\n`);
      },
    });
  }
  return context;
}

module.exports = { createContext };
