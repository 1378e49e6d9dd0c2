// module.registerHooks. Once this script is loaded, both loaders resolve and load through it.
'use strict';
const { Buffer } = require('buffer');
const { codedError } = require('../../runtime/errors.js');
const { validateFunction } = require('../../runtime/validate.js');
const { builtinName } = require('../builtin-names.js');
const { Module } = require('../commonjs.js');
const { pathOf, urlOf } = require('../esm/resolve.js');
const { hasTypes, isModule } = require('../formats.js');
const { conditionsFor } = require('../lookup.js');
const { readSource } = require('../source.js');
const { chainOf } = require('./chain.js');
const { find, parse } = binding('graph_loading');

/** @type {Record<string, any>[]} */
let hooks = [];
/** @type {Pick<typeof import('./defaults.js'), 'loadImport' | 'resolveImport'>} Where an import goes after these hooks. */
let beyond = require('./defaults.js');
/** @type {Map<string, { source: string, format: any }>} CommonJS that has been through the hooks as an import, by path. */
const imported = new Map();
/** @type {Map<string, { url: string, format: any }>} What `require` resolved each file name from. */
const required = new Map();

/** @param {'require' | 'import'} kind */
const conditionsOf = (kind) => conditionsFor(kind).split(',').filter(Boolean);

/** @param {any} source */
const bytesOf = (source) =>
  ArrayBuffer.isView(source) ? Buffer.from(source.buffer, source.byteOffset, source.byteLength) : Buffer.from(source);
/** @param {any} source */
const textOf = (source) => (typeof source === 'string' ? source : bytesOf(source).toString());

/** @param {string} specifier @param {string | undefined} parentURL @param {object} [importAttributes] */
function resolveImport(specifier, parentURL, importAttributes = {}) {
  const context = { conditions: conditionsOf('import'), importAttributes, parentURL };
  return { ...context, ...chainOf(hooks, 'resolve', beyond.resolveImport)(specifier, context) };
}

/** @param {any} resolved @returns {number} The module's id. */
function loadImport({ url, format: hint, conditions, importAttributes }) {
  const { format, source } = chainOf(hooks, 'load', beyond.loadImport)(url, { conditions, format: hint, importAttributes });
  const facades = require('../esm/facades.js');
  const path = pathOf(url);
  if (isModule(format)) return parse(textOf(source), url, path, hasTypes(format));
  if (format === 'builtin') return new facades.BuiltinFacade(url).id;
  if (format === 'json') return new facades.JsonFacade(url, JSON.parse(textOf(source).replace(/^\ufeff/, ''))).id;
  if (format === 'wasm') return new facades.WasmFacade(url, bytesOf(source)).id;
  if (!/^commonjs/.test(format) || path === undefined) {
    throw codedError(RangeError, 'ERR_UNKNOWN_MODULE_FORMAT', `Unknown module format: ${format} for URL ${url}`);
  }
  if (source == null) return new facades.CommonJSFacade(url, path).id;
  const text = textOf(source);
  imported.set(path, { source: text, format });
  return new facades.CommonJSFacade(url, path, binding('parser').scan(text, hasTypes(format)) ?? []).id;
}

/** @param {string} specifier @param {string | undefined} parentUrl @param {object} [attributes] @returns {number} */
function fetchModule(specifier, parentUrl, attributes) {
  const resolved = resolveImport(specifier, parentUrl, attributes);
  return find(resolved.url) ?? loadImport(resolved);
}

/** @param {string} request @param {any} parent @param {boolean} [isMain] @param {object} [options] @returns {string} */
function resolveRequired(request, parent, isMain, options) {
  /** @param {string} specifier */
  function last(specifier) {
    const found = Module._resolveFilename(pathOf(specifier) ?? specifier, parent, isMain, options);
    return { url: builtinName(found) ? found.replace(/^(?!\w+:)/, 'node:') : urlOf(found) };
  }
  const parentURL = parent?.filename ? urlOf(parent.filename) : undefined;
  const { url, format } = chainOf(
    hooks,
    'resolve',
    last,
  )(request, { conditions: conditionsOf('require'), importAttributes: {}, parentURL });
  const filename = url === `node:${request}` ? request : (pathOf(url) ?? url);
  required.set(filename, { url, format });
  return filename;
}

/** @param {string} filename @param {any} named The format that its name gives. @returns {{ source: string, format: any }} */
function loadRequired(filename, named) {
  const ready = imported.get(filename);
  if (imported.delete(filename) && ready) return ready;
  const { url = urlOf(filename), format: hint = named } = required.get(filename) ?? {};
  const last = (/** @type {string} */ from, /** @type {any} */ { format }) => ({
    format,
    source: readSource(pathOf(from) ?? from),
  });
  const { source, format } = chainOf(
    hooks,
    'load',
    last,
  )(url, { conditions: conditionsOf('require'), format: hint, importAttributes: {} });
  return { source: source == null ? readSource(filename) : textOf(source), format };
}

/** @param {{ resolve?: Function, load?: Function }} given */
function registerHooks({ resolve, load }) {
  if (resolve !== undefined) validateFunction(resolve, 'hooks.resolve');
  if (load !== undefined) validateFunction(load, 'hooks.load');
  const deregister = () => void (hooks = hooks.filter((each) => each !== entry));
  /** @type {Record<string, any>} */
  const entry = Object.freeze({ resolve, load, deregister, [Symbol.dispose]: deregister });
  hooks = [...hooks, entry];
  return entry;
}

/** @param {typeof beyond} steps Take the place of the default steps of an import. */
const importThrough = (steps) => void (beyond = steps);

module.exports = { fetchModule, importThrough, loadRequired, registerHooks, resolveImport, resolveRequired };
