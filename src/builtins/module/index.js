'use strict';
const { builtinModules, builtinName } = require('../../modules/builtin-names.js');
const { Module, moduleAt, requireFor } = require('../../modules/commonjs.js');
const { invalidArgValue, notImplemented } = require('../../runtime/errors.js');

/** @param {any} from A file URL or an absolute path. */
function createRequire(from) {
  let path = from;
  try {
    if (typeof from !== 'string' || from[0] !== '/') path = require('url').fileURLToPath(from);
  } catch {
    throw invalidArgValue('filename', from, 'must be a file URL object, file URL string, or absolute path string');
  }
  return requireFor(moduleAt(path.endsWith('/') ? `${path}noop.js` : path));
}

const compileCacheStatus = Object.freeze({ __proto__: null, FAILED: 0, ENABLED: 1, ALREADY_ENABLED: 2, DISABLED: 3 });

Object.assign(Module, {
  Module,
  builtinModules: Object.freeze([...builtinModules]),
  constants: Object.freeze({ __proto__: null, compileCacheStatus }),
  createRequire,
  isBuiltin: (/** @type {unknown} */ request) => builtinName(request) !== undefined,
  enableCompileCache: () => ({ status: compileCacheStatus.FAILED, message: 'gyre has no compile cache' }),
  getCompileCacheDir: () => undefined,
  flushCompileCache() {},
});

for (const name of ['register', 'registerHooks', 'findPackageJSON']) {
  Module[name] = () => {
    throw notImplemented(`module.${name}`);
  };
}

module.exports = Module;
