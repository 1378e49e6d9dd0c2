// Where `require` looks, and what it finds there. These are the statics of Module that tools call and replace.
'use strict';
const { hasOption, optionValues, settings } = require('../runtime/settings.js');
const { builtinName } = require('./builtin-names.js');
const native = binding('resolve');

/** @param {'require' | 'import'} kind @returns {string} The conditions, as the resolver takes them. */
const conditionsFor = (kind) => `,${['node', kind, 'module-sync', 'node-addons', ...optionValues('--conditions')]},`;

const conditions = conditionsFor('require');
const keepsLinks = hasOption('--preserve-symlinks');

/** @param {string} file @returns {string} The path that a module is known by. */
const identityOf = (file) => (keepsLinks ? file : native.realPath(file));

/** @param {string} path */
const folderOf = (path) => (path.includes('/') ? path.slice(0, path.lastIndexOf('/')) || '/' : '.');

/** @param {string} request */
const isRelative = (request) =>
  request[0] === '.' && (request.length === 1 || request[1] === '/' || request === '..' || request.startsWith('../'));

/** @param {string[]} items */
const listForC = (items) => `${items.join('\0')}\0`;

/** @param {string} request @param {any} parent */
function notFound(request, parent) {
  const requireStack = [];
  for (let module = parent; module; module = module.parent) requireStack.push(module.filename ?? module.id);
  const trail = requireStack.length > 0 ? `\nRequire stack:\n- ${requireStack.join('\n- ')}` : '';
  return Object.assign(new Error(`Cannot find module '${request}'${trail}`), { code: 'MODULE_NOT_FOUND', requireStack });
}

/** @param {any} Module */
function addLookup(Module) {
  /** @type {string[]} */
  let globalPaths = [];
  Module._pathCache = { __proto__: null };

  Module._initPaths = function _initPaths() {
    const { getVariable } = binding('runtime');
    const home = getVariable('HOME');
    globalPaths = [
      ...(getVariable('NODE_PATH')?.split(':').filter(Boolean) ?? []),
      ...(home ? [`${home}/.node_modules`, `${home}/.node_libraries`] : []),
      `${folderOf(folderOf(settings.execPath))}/lib/node`,
    ];
    Module.globalPaths = [...globalPaths];
  };
  Module._initPaths();

  /** @param {string} from */
  Module._nodeModulePaths = function _nodeModulePaths(from) {
    const paths = [];
    for (let folder = native.absolutePath(from); folder !== '/'; folder = folderOf(folder)) {
      if (!folder.endsWith('/node_modules')) paths.push(`${folder}/node_modules`);
    }
    paths.push('/node_modules');
    return paths;
  };

  /** @param {string} request @param {any} parent */
  Module._resolveLookupPaths = function _resolveLookupPaths(request, parent) {
    if (builtinName(request)) return null;
    if (!isRelative(request)) return [...(parent?.paths ?? []), ...globalPaths];
    return [parent?.filename ? folderOf(parent.filename) : '.'];
  };

  /** @param {string} request @param {string[] | null} paths @param {boolean} [isMain] */
  Module._findPath = function _findPath(request, paths, isMain) {
    if (request[0] !== '/' && !paths?.length) return false;
    const folders = listForC(request[0] === '/' || !paths ? ['/'] : paths);
    const key = `${request}\0${folders}`;
    const known = Module._pathCache[key];
    if (known) return known;
    const file = native.findRequired(request, folders, listForC(Object.keys(Module._extensions)), conditions);
    return file === undefined
      ? false
      : (Module._pathCache[key] = !isMain
          ? identityOf(file)
          : hasOption('--preserve-symlinks-main')
            ? file
            : native.realPath(file));
  };

  /** @param {string} request @param {any} parent @param {any} starts The `paths` option of require.resolve. */
  function foldersFor(request, parent, starts) {
    if (starts === undefined) return Module._resolveLookupPaths(request, parent);
    if (!Array.isArray(starts)) throw require('../runtime/errors.js').invalidArgValue('options.paths', starts);
    for (const start of starts) require('../runtime/validate.js').validateString(start, 'paths[0]');
    if (isRelative(request)) return starts;
    return [
      ...new Set(starts.flatMap((start) => Module._resolveLookupPaths(request, { paths: Module._nodeModulePaths(start) }))),
    ];
  }

  /**
   * @param {string} request @param {any} parent @param {boolean} [isMain] @param {{ paths?: unknown }} [options]
   * @returns {string}
   */
  Module._resolveFilename = function _resolveFilename(request, parent, isMain, options) {
    if (builtinName(request)) return request;
    const folders = foldersFor(request, parent, options?.paths);
    if (parent?.filename && request[0] !== '.' && request[0] !== '/') {
      const own = native.findRequiredInOwnPackage(request, parent.filename, conditions);
      if (own?.[0] === '/') return identityOf(own);
      if (own !== undefined && own[0] !== '#') return Module._resolveFilename(own, parent, isMain);
    }
    const file = Module._findPath(request, folders, isMain);
    if (!file) throw notFound(request, parent);
    return file;
  };
}

module.exports = { addLookup, conditionsFor, folderOf, identityOf };
