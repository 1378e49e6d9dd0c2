// What the last hook of an import gets from `nextResolve` and `nextLoad`.
'use strict';
const { codedError } = require('../../runtime/errors.js');
const { pathOf, resolve, urlOf } = require('../esm/resolve.js');
const { formatOf, hasTypes, isAmbiguous, lastExtension, turnsOutModule } = require('../formats.js');

/** @type {Record<string, string>} */
const FORMATS = {
  '.json': 'json',
  '.wasm': 'wasm',
  'application/json': 'json',
  'application/wasm': 'wasm',
  'text/javascript': 'module',
  'application/javascript': 'module',
};

/** @param {string} url @returns {string | undefined} As far as its name says. */
function formatOfUrl(url) {
  const path = pathOf(url);
  if (path === undefined) return /^(node|gyre):/.test(url) ? 'builtin' : undefined;
  const format = /\/node_modules\/.*\.[cm]?ts$/.test(path) ? undefined : formatOf(path);
  return isAmbiguous(format) ? FORMATS[lastExtension(path)] : format;
}

/** @param {string} specifier @param {any} context */
function resolveImport(specifier, { parentURL = urlOf('[entry]') }) {
  const url = resolve(specifier, parentURL);
  return { url, format: formatOfUrl(url) };
}

/** @param {string} url @param {any} context */
function loadImport(url, context) {
  let format = context.format ?? formatOfUrl(url);
  if (format === 'builtin') return { format, source: null, responseURL: url };
  if (url.startsWith('data:')) {
    const { type, bytes } = require('../esm/data-url.js').parseDataUrl(url);
    return { format: format ?? FORMATS[type], source: bytes, responseURL: url };
  }
  const path = pathOf(url);
  if (path === undefined) throw codedError(Error, 'ERR_UNSUPPORTED_ESM_URL_SCHEME', `No hook loads the scheme of ${url}`);
  const text = format === 'wasm' ? undefined : binding('source').read(path);
  if (format === undefined || format === 'typescript') {
    const named = formatOf(path);
    if (named === undefined && !['.js', ''].includes(lastExtension(path))) {
      throw codedError(TypeError, 'ERR_UNKNOWN_FILE_EXTENSION', `Unknown file extension "${lastExtension(path)}" for ${path}`);
    }
    format = (turnsOutModule(text, named) ? 'module' : 'commonjs') + (hasTypes(named) ? '-typescript' : '');
  }
  const source = text === undefined ? require('fs').readFileSync(path) : require('buffer').Buffer.from(text);
  return { format, source, responseURL: url };
}

module.exports = { loadImport, resolveImport };
