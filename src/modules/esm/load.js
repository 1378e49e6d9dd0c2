// Decides what a URL holds, and reads it. load.c walks the graph, and asks here for all but plain imports of ES modules.
'use strict';
const { lastExtension, formatOf, hasTypes, isAmbiguous, isModule } = require('../formats.js');
const { link, records } = require('./records.js');
const { pathEnd, pathOf, resolve } = require('./resolve.js');
const { find, loadGraph, parse } = binding('graph_loading');

/** @type {(Kind: any, code: string, message: string) => Error} */
const codedError = (Kind, code, message) => require('../../runtime/errors.js').codedError(Kind, code, message);
/** @type {() => typeof import('../hooks/index.js') | undefined} */
const hooks = () => require.loaded('modules/hooks/index');
const facades = () => require('./facades.js');

/** @param {string} url @param {string} path */
function readFileModule(url, path) {
  const extension = lastExtension(path);
  if (extension === '.json') return facades().jsonFileFacade(url, path, pathEnd(url) === url.length).id;
  if (extension === '.wasm') return new (facades().WasmFacade)(url, require('fs').readFileSync(path)).id;
  const format = formatOf(path);
  if (isModule(format)) return parse(undefined, url, path, hasTypes(format));
  if (format === undefined && extension !== '.js' && extension !== '') {
    throw codedError(TypeError, 'ERR_UNKNOWN_FILE_EXTENSION', `Unknown file extension "${extension}" for ${path}`);
  }
  const content = binding('source').read(path);
  const found = binding('parser').scan(content, hasTypes(format));
  if (found === undefined && isAmbiguous(format)) return parse(content, url, path, hasTypes(format));
  return new (facades().CommonJSFacade)(url, path, found ?? []).id;
}

/** @param {string} url */
function readDataModule(url) {
  const { type, bytes } = require('./data-url.js').parseDataUrl(url);
  if (/^(?:text|application)\/javascript$/.test(type)) return parse(bytes, url);
  if (type === 'application/json') return new (facades().JsonFacade)(url, JSON.parse(bytes.toString())).id;
  if (type === 'application/wasm') return new (facades().WasmFacade)(url, bytes).id;
  throw codedError(RangeError, 'ERR_UNKNOWN_MODULE_FORMAT', `Unknown module format: ${type} for URL ${url}`);
}

/** @param {string} url @returns {number} */
function readModule(url) {
  const path = pathOf(url);
  if (path !== undefined) return readFileModule(url, path);
  const scheme = url.slice(0, url.indexOf(':') + 1);
  if (scheme === 'node:' || scheme === 'gyre:') return new (facades().BuiltinFacade)(url).id;
  if (scheme === 'data:') return readDataModule(url);
  const message = `Only URLs with a scheme in: file and data are supported by the default ESM loader. Received protocol '${scheme}'`;
  throw codedError(Error, 'ERR_UNSUPPORTED_ESM_URL_SCHEME', message);
}

/** @param {string} url @param {Record<string, string>} [attributes] */
function checkAttributes(url, attributes) {
  const isJson =
    url.includes('json') &&
    (url[0] === 'd' ? /^data:\s*application\/json\s*[;,]/i.test(url) : url.endsWith('.json', pathEnd(url)));
  if (attributes === undefined && !isJson) return;
  for (const [key, value] of Object.entries(attributes ?? {})) {
    if (key === 'type' && value === 'json') continue;
    const message = `Import attribute "${key}" with value "${value}" is not supported in ${url}`;
    throw codedError(TypeError, 'ERR_IMPORT_ATTRIBUTE_UNSUPPORTED', message);
  }
  if (isJson === (attributes?.type === 'json')) return;
  if (isJson)
    throw codedError(TypeError, 'ERR_IMPORT_ATTRIBUTE_MISSING', `Module "${url}" needs an import attribute of "type: json"`);
  throw codedError(TypeError, 'ERR_IMPORT_ATTRIBUTE_TYPE_INCOMPATIBLE', `Module "${url}" is not of type "json"`);
}

/**
 * @param {string} specifier
 * @param {string} parentUrl
 * @param {Record<string, string> | undefined} attributes
 * @param {boolean} onlySource
 * @returns {number} The id of the one module, whose own imports may not have been read.
 */
function fetchModule(specifier, parentUrl, attributes, onlySource) {
  const hooked = hooks()?.fetchModule(specifier, parentUrl, attributes);
  if (hooked !== undefined) return hooked;
  const url = resolve(specifier, parentUrl);
  checkAttributes(url, attributes);
  const id = find(url) ?? readModule(url);
  if (onlySource && records[id]?.sourceObject === undefined) {
    throw codedError(
      SyntaxError,
      'ERR_SOURCE_PHASE_NOT_DEFINED',
      `Source phase import object is not defined for module '${url}'`,
    );
  }
  return id;
}

/** @param {number} id @returns The record of a module that is now ready to be evaluated. */
function loadAndLink(id) {
  loadGraph(id, fetchModule, hooks() !== undefined);
  link(id);
  return records[id];
}

/**
 * For source that has been read already, and perhaps changed by a tool.
 * @param {string} url @param {string} content @param {boolean} typed
 */
const loadSource = (url, content, typed) => loadAndLink(find(url) ?? parse(content, url, pathOf(url), typed));

module.exports = { fetchModule, loadAndLink, loadSource };
