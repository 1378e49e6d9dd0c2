'use strict';
const { builtinModules, builtinName } = require('../../modules/builtin-names.js');
const { Module, moduleAt, requireFor } = require('../../modules/commonjs.js');
const { codedError, invalidArgValue } = require('../../runtime/errors.js');
const { defineLazy } = require('../../runtime/lazy.js');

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

/** @param {string} code @param {{ mode?: string, sourceUrl?: string }} [options] */
function stripTypeScriptTypes(code, options = {}) {
  const { validateObject, validateOneOf, validateString } = require('../../runtime/validate.js');
  validateString(code, 'code');
  validateObject(options, 'options');
  const { mode = 'strip', sourceUrl = '' } = options;
  validateOneOf(mode, 'options.mode', ['strip']);
  validateString(sourceUrl, 'options.sourceUrl');
  const stripped = binding('source').stripTypes(code, sourceUrl || '[typescript]');
  return sourceUrl ? `${stripped}\n\n//# sourceURL=${sourceUrl}` : stripped;
}

/** @param {unknown} specifier @param {unknown} [base] @returns {string | undefined} */
function findPackageJSON(specifier, base = '[base]') {
  const { dirname, join } = require('path');
  const { pathOf, urlOf } = require('../../modules/esm/resolve.js');
  const request = String(specifier);
  const packageName = /^(?:@[^/]+\/)?[^./:][^/:]*(?=\/|$)/.exec(request)?.[0];
  const from = urlOf(String(base));
  const start = pathOf(packageName ? from : new (require('url').URL)(request, from).href);
  for (let folder = start && dirname(`${start}x`); folder; folder = folder !== '/' && dirname(folder)) {
    const file = join(folder, packageName ? `node_modules/${packageName}` : '', 'package.json');
    if (require('fs').existsSync(file)) return file;
  }
  if (!packageName) return undefined;
  throw codedError(Error, 'ERR_MODULE_NOT_FOUND', `Cannot find package '${packageName}' imported from ${start}`);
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
  syncBuiltinESMExports: () => require.loaded('modules/esm/facades')?.syncBuiltinESMExports(),
  stripTypeScriptTypes,
  findPackageJSON,
  register: (/** @type {[any]} */ ...args) => require('./register.js').register(...args),
  registerHooks: (/** @type {object} */ hooks) => require('../../modules/hooks/index.js').registerHooks(hooks),
});

defineLazy(Module, 'SourceMap', () => require('../../modules/source-map.js').SourceMap);
for (const name of ['findSourceMap', 'getSourceMapsSupport', 'setSourceMapsSupport']) {
  defineLazy(Module, name, () => /** @type {any} */ (require('../../modules/source-maps.js'))[name]);
}

module.exports = Module;
