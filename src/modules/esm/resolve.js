// From the specifier of an import to the URL of a module.
'use strict';
const { builtinName } = require('../builtin-names.js');
const { conditionsFor, identityOf } = require('../lookup.js');
const { absolutePath, checkImportable, findImportedPackage } = binding('resolve');
const { decodePath, resolveUrl, urlOfPath } = binding('module_urls');

/** @type {(Kind: any, code: string, message: string) => Error} */
const codedError = (Kind, code, message) => require('../../runtime/errors.js').codedError(Kind, code, message);

const conditions = conditionsFor('import');

/** @param {string} url @returns {number} Where its query or fragment starts. */
function pathEnd(url) {
  const end = url.search(/[?#]/);
  return end < 0 ? url.length : end;
}

/** @param {string} url @param {string} [importer] For messages. @returns {string | undefined} Unless it is no file's. */
function pathOf(url, importer) {
  if (url.startsWith('file:///')) return decodePath(url.slice('file://'.length, pathEnd(url)), importer);
  return url.startsWith('file:') ? require('url').fileURLToPath(url) : undefined;
}

/** @param {string} name A URL, or the name of a script, which counts from the working folder. */
const urlOf = (name) => (name[0] !== '/' && resolveUrl(name)) || urlOfPath(absolutePath(name));

/** @param {string} specifier @param {string} parentUrl @returns {string} Of something that may not exist. */
function locate(specifier, parentUrl) {
  const isRelative = /^(?:\/|\.\.?(?:\/|$))/.test(specifier);
  const url = resolveUrl(specifier, isRelative ? parentUrl : undefined);
  if (url !== undefined) return url;
  if (builtinName(specifier)) return `node:${specifier}`;
  const importer = isRelative ? undefined : pathOf(parentUrl);
  if (importer === undefined) {
    const reason = 'Invalid relative URL or base scheme is not hierarchical.';
    const message = `Failed to resolve module specifier "${specifier}" from "${parentUrl}": ${reason}`;
    throw codedError(TypeError, 'ERR_UNSUPPORTED_RESOLVE_REQUEST', message);
  }
  const found = findImportedPackage(specifier, importer.endsWith('/') ? `${importer}noop.js` : importer, conditions);
  return found[0] === '/' ? urlOfPath(found) : locate(found, parentUrl);
}

/** @param {string} specifier @param {string} parentUrl */
function resolveAnew(specifier, parentUrl) {
  const url = locate(specifier, parentUrl);
  if (!url.startsWith('file:')) return url;
  const importer = pathOf(parentUrl) ?? parentUrl;
  const path = /** @type {string} */ (pathOf(url, importer));
  try {
    checkImportable(path, importer);
  } catch (error) {
    throw Object.defineProperty(error, 'url', { value: url, writable: true, enumerable: true, configurable: true });
  }
  return urlOfPath(identityOf(path)) + url.slice(pathEnd(url));
}

/** @type {Map<string, string>} By folder and specifier: the files of one folder import much the same. */
const resolved = new Map();

/** @param {string} specifier @param {string} parentUrl */
function resolve(specifier, parentUrl) {
  if (!parentUrl.startsWith('file:')) return resolveAnew(specifier, parentUrl);
  const key = `${parentUrl.slice(0, parentUrl.lastIndexOf('/', pathEnd(parentUrl)))}\0${specifier}`;
  let url = resolved.get(key);
  if (url === undefined) resolved.set(key, (url = resolveAnew(specifier, parentUrl)));
  return url;
}

module.exports = { pathEnd, pathOf, resolve, urlOf };
