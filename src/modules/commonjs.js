// CommonJS modules. Each step goes through a property of Module, since tools replace them.
'use strict';
const { builtinName } = require('./builtin-names.js');
const { formatOf, hasTypes, isModule, turnsOutModule } = require('./formats.js');
const { addLookup, folderOf } = require('./lookup.js');
const { compileCommonJS, readSource, runScript } = require('./source.js');

const errors = () => require('../runtime/errors.js');
/** @type {() => typeof import('./hooks/index.js') | undefined} */
const hooks = () => require.loaded('modules/hooks/index');

/** @typedef {import('./formats.js').Format} Format */

/**
 * @typedef {object} Loaded
 * @property {string} id
 * @property {string} path
 * @property {any} exports
 * @property {string | null} filename
 * @property {boolean} loaded
 * @property {Loaded[]} children
 * @property {string[]} [paths]
 * @property {Loaded | null} [parent]
 * @property {(filename: string) => void} load
 * @property {(id: string) => any} require
 * @property {(content: string, filename: string, format?: Format) => any} _compile
 */

/** @type {{ module: Loaded | undefined }} The program's entry point, if that is CommonJS. */
const main = { module: undefined };

/** @type {WeakMap<object, Loaded | null | undefined>} */
const parents = new WeakMap();

/**
 * @type {any}
 * @this {Loaded}
 * @param {Loaded | null} [parent]
 */
const Module = function Module(id = '', parent = undefined) {
  this.id = id;
  this.path = folderOf(id);
  this.exports = {};
  this.filename = null;
  this.loaded = false;
  this.children = [];
  parents.set(this, parent);
  parent?.children?.push(this);
};

Object.defineProperty(Module.prototype, 'parent', {
  configurable: true,
  get() {
    return parents.get(this);
  },
  set(parent) {
    parents.set(this, parent);
  },
});

Module._cache = { __proto__: null };
addLookup(Module);

/** @param {string} request @param {Loaded | null} [parent] @param {boolean} [isMain] */
Module._load = function _load(request, parent, isMain) {
  if (request.startsWith('node:') || request.startsWith('gyre:')) return loadBuiltin(request);
  const filename = hooks()?.resolveRequired(request, parent, isMain) ?? Module._resolveFilename(request, parent, isMain);
  const cached = Module._cache[filename];
  if (cached !== undefined) {
    if (parent?.children?.includes(cached) === false) parent.children.push(cached);
    return cached.exports;
  }
  if (builtinName(filename)) return loadBuiltin(filename);

  const module = new Module(filename, parent);
  if (isMain) {
    module.id = '.';
    main.module = module;
  }
  Module._cache[filename] = module;
  let finished = false;
  try {
    module.load(filename);
    finished = true;
  } finally {
    if (!finished) {
      delete Module._cache[filename];
      if (parent?.children?.includes(module)) parent.children.splice(parent.children.indexOf(module), 1);
    }
  }
  return module.exports;
};

/** @param {string} request */
function loadBuiltin(request) {
  const name = builtinName(request);
  if (name) return require(name);
  if (request.startsWith('gyre:internal/') && require('../runtime/settings.js').hasOption('--expose-internals')) {
    return request === 'gyre:internal/binding' ? binding : require(request.slice('gyre:internal/'.length));
  }
  throw errors().codedError(Error, 'ERR_UNKNOWN_BUILTIN_MODULE', `No such built-in module: ${request}`);
}

/** @param {string} filename @returns {string} The longest of its extensions that has a loader. */
function extensionOf(filename) {
  for (let dot = filename.lastIndexOf('/') + 1; (dot = filename.indexOf('.', dot + 1)) >= 0;) {
    if (Module._extensions[filename.slice(dot)]) return filename.slice(dot);
  }
  return '.js';
}

/** @this {Loaded} @param {string} filename */
Module.prototype.load = function load(filename) {
  this.filename = filename;
  this.paths = Module._nodeModulePaths(folderOf(filename));
  Module._extensions[extensionOf(filename)](this, filename);
  this.loaded = true;
};

/** @this {Loaded} @param {string} id */
Module.prototype.require = function (id) {
  if (typeof id !== 'string') throw errors().invalidArgType('id', 'string', id);
  if (id === '') throw errors().invalidArgValue('id', id, 'must be a non-empty string');
  return Module._load(id, this, false);
};

/** @param {Loaded} module @returns {(id: string) => any} The `require` that its code sees. */
function requireFor(module) {
  /** @param {string} request @param {{ paths?: string[] }} [options] */
  function resolve(request, options) {
    if (typeof request !== 'string') throw errors().invalidArgType('request', 'string', request);
    return (
      hooks()?.resolveRequired(request, module, false, options) ?? Module._resolveFilename(request, module, false, options)
    );
  }
  resolve.paths = function paths(/** @type {string} */ request) {
    if (typeof request !== 'string') throw errors().invalidArgType('request', 'string', request);
    return Module._resolveLookupPaths(request, module);
  };
  const require = (/** @type {string} */ id) => module.require(id);
  require.resolve = resolve;
  require.main = main.module;
  require.extensions = Module._extensions;
  require.cache = Module._cache;
  return require;
}

const WRAPPER = ['(function (exports, require, module, __filename, __dirname) { ', '\n});'];
const wrap = (/** @type {string} */ content) => Module.wrapper[0] + content + Module.wrapper[1];
Module.wrapper = [...WRAPPER];
Module.wrap = wrap;

/** @param {string} content @param {string} filename @param {Format} format @returns {Function | undefined} Unless it is an ES module. */
function compileBody(content, filename, format) {
  if (isModule(format)) return undefined;
  const isPatched = Module.wrap !== wrap || Module.wrapper[0] !== WRAPPER[0] || Module.wrapper[1] !== WRAPPER[1];
  try {
    return (isPatched ? runScript : compileCommonJS)(isPatched ? Module.wrap(content) : content, filename, hasTypes(format));
  } catch (error) {
    if (turnsOutModule(content, format)) return undefined;
    throw error;
  }
}

/** @param {Loaded} module @param {string} content @param {string} filename @param {Format} format */
function loadAsESModule(module, content, filename, format) {
  const { requireModule, runEntry } = require('./esm/index.js');
  // It is no part of a cycle that CommonJS could finish, so a `require` that meets it meanwhile must come here too.
  const cached = Module._cache[filename];
  delete Module._cache[filename];
  if (module === main.module) {
    main.module = undefined;
    runEntry(filename, content, hasTypes(format));
    return;
  }
  module.exports = requireModule(filename, content, hasTypes(format), module.parent?.filename ?? filename);
  if (cached) Module._cache[filename] = cached;
}

/** @this {Loaded} @param {string} content @param {string} filename @param {Format} [format] */
Module.prototype._compile = function _compile(content, filename, format) {
  const body = compileBody(content, filename, format);
  if (body === undefined) return loadAsESModule(this, content, filename, format);
  return Reflect.apply(body, this.exports, [this.exports, requireFor(this), this, filename, folderOf(filename)]);
};

/** @type {Record<string, (module: Loaded, filename: string) => void>} */
const loaders = {
  '.js'(module, filename) {
    const named = formatOf(filename, module !== main.module);
    const { source, format } = hooks()?.loadRequired(filename, named) ?? { source: readSource(filename), format: named };
    if (format === 'json') module.exports = JSON.parse(source);
    else module._compile(source, filename, format);
  },
  '.json'(module, filename) {
    const text = hooks()?.loadRequired(filename, 'json').source ?? readSource(filename);
    try {
      module.exports = JSON.parse(text[0] === '\ufeff' ? text.slice(1) : text);
    } catch (error) {
      error.message = `${filename}: ${error.message}`;
      throw error;
    }
  },
  '.node'(module, filename) {
    require('process').dlopen(module, filename);
  },
};
Module._extensions = Object.setPrototypeOf(loaders, null);

/** @param {string} filename @returns {Loaded} A module that stands for code which is in no file of its own. */
function moduleAt(filename) {
  const module = new Module(filename);
  module.filename = filename;
  module.paths = Module._nodeModulePaths(module.path);
  return module;
}

/** @param {string} file */
Module.runMain = function runMain(file = require('process').argv[1]) {
  const path = binding('resolve').absolutePath(file);
  if (!hooks() || !require('./esm/index.js').runHookedEntry(Module._findPath(path, null, true) || path))
    Module._load(path, null, true);
};

module.exports = { Module, main, moduleAt, requireFor };
