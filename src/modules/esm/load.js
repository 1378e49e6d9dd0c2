// Reads a module and everything that it imports, and links them. Nothing runs yet.
'use strict';
const { lastExtension, formatOf, hasTypes, isAmbiguous, isModule } = require('../formats.js');
const { SourceRecord } = require('./records.js');
const { pathEnd, pathOf, resolverFor } = require('./resolve.js');

/** @typedef {import('./records.js').ModuleRecord} ModuleRecord */

/** @type {(Kind: any, code: string, message: string) => Error} */
const codedError = (Kind, code, message) => require('../../runtime/errors.js').codedError(Kind, code, message);
const facades = () => require('./facades.js');

/** @type {Map<string, ModuleRecord>} */
const cache = new Map();

/** @param {string} url @param {string} path */
function readFileModule(url, path) {
  const extension = lastExtension(path);
  if (extension === '.json') return facades().jsonFileFacade(url, path, pathEnd(url) === url.length);
  if (extension === '.wasm') return new (facades().WasmFacade)(url, require('fs').readFileSync(path));
  const format = formatOf(path);
  if (isModule(format)) return new SourceRecord(url, undefined, path, hasTypes(format));
  if (format === undefined && extension !== '.js' && extension !== '') {
    throw codedError(TypeError, 'ERR_UNKNOWN_FILE_EXTENSION', `Unknown file extension "${extension}" for ${path}`);
  }
  const { read, scan } = binding('source');
  const content = read(path);
  const found = scan(content, hasTypes(format));
  if (found === undefined && isAmbiguous(format)) return new SourceRecord(url, content, path, hasTypes(format));
  return new (facades().CommonJSFacade)(url, path, found ?? []);
}

/** @param {string} url @returns {[type: string, isBase64: boolean, body: string]} */
function splitDataUrl(url) {
  const [, type, parameters, body] = /^data:([^,;]*)([^,]*),([^#]*)/.exec(url) ?? [];
  if (body === undefined) throw Object.assign(codedError(TypeError, 'ERR_INVALID_URL', 'Invalid URL'), { input: url });
  return [type.trim().toLowerCase(), parameters.endsWith(';base64'), body];
}

/** @param {string} url */
function readDataModule(url) {
  const [type, isBase64, body] = splitDataUrl(url);
  const { Buffer } = require('buffer');
  const decoded = require('querystring').unescapeBuffer(body);
  const bytes = isBase64 ? Buffer.from(decoded.latin1Slice(), 'base64') : decoded;
  if (/^(?:text|application)\/javascript$/.test(type)) return new SourceRecord(url, bytes, undefined);
  if (type === 'application/json') return new (facades().JsonFacade)(url, JSON.parse(bytes.toString()));
  if (type === 'application/wasm') return new (facades().WasmFacade)(url, bytes);
  throw codedError(RangeError, 'ERR_UNKNOWN_MODULE_FORMAT', `Unknown module format: ${type} for URL ${url}`);
}

/** @param {string} url @returns {ModuleRecord} */
function readModule(url) {
  const path = pathOf(url);
  if (path !== undefined) return readFileModule(url, path);
  const scheme = url.slice(0, url.indexOf(':') + 1);
  if (scheme === 'node:' || scheme === 'gyre:') return new (facades().BuiltinFacade)(url);
  if (scheme === 'data:') return readDataModule(url);
  const message = `Only URLs with a scheme in: file and data are supported by the default ESM loader. Received protocol '${scheme}'`;
  throw codedError(Error, 'ERR_UNSUPPORTED_ESM_URL_SCHEME', message);
}

/** @param {string} url @param {Record<string, string>} [attributes] */
function checkAttributes(url, attributes) {
  const isJson =
    url.includes('json') &&
    (url[0] === 'd' ? splitDataUrl(url)[0] === 'application/json' : url.endsWith('.json', pathEnd(url)));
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
 * @param {string} url
 * @param {Partial<import('./records.js').Request>} request
 * @returns {ModuleRecord} The one module, whose own imports may not have been read.
 */
function fetchModule(url, { attributes, onlySource }) {
  checkAttributes(url, attributes);
  let record = cache.get(url);
  if (record === undefined) cache.set(url, (record = readModule(url)));
  if (onlySource && record.sourceObject === undefined) {
    throw codedError(
      SyntaxError,
      'ERR_SOURCE_PHASE_NOT_DEFINED',
      `Source phase import object is not defined for module '${url}'`,
    );
  }
  return record;
}

/** @param {ModuleRecord} root */
function loadGraph(root) {
  if (root.isLinked) return root;
  const unlinked = new Set([root]);
  for (const record of unlinked) {
    const { requests } = record;
    if (requests.length === 0) continue;
    const resolve = resolverFor(record.url);
    for (let at = 0; at < requests.length; at++) {
      const dependency = fetchModule(resolve(requests[at].specifier), requests[at]);
      record.connect(at, dependency);
      if (!dependency.isLinked && !requests[at].onlySource) unlinked.add(dependency);
    }
  }
  root.link();
  return root;
}

/**
 * For source that has been read already, and perhaps changed by a tool.
 * @param {string} url @param {string} content @param {boolean} typed
 */
function loadSource(url, content, typed) {
  let record = cache.get(url);
  if (record === undefined) cache.set(url, (record = new SourceRecord(url, content, undefined, typed)));
  return loadGraph(record);
}

module.exports = { fetchModule, loadGraph, loadSource };
