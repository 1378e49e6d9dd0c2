// Between paths and file: URLs.
'use strict';
const { validateString } = require('../../runtime/validate.js');
const { URL } = require('./url.js');
const native = binding('url');

const errors = () => require('../../runtime/errors.js');

/** @typedef {{ windows?: boolean } | null} PathOptions */

/** @param {any} value Whether it is a URL object, perhaps another library's, and not what the legacy parser gives. */
const isUrl = (value) => Boolean(value?.href && value.protocol && value.auth === undefined && value.path === undefined);

/** @param {any} input @returns {URL} */
function toFileUrl(input) {
  const url = typeof input === 'string' ? new URL(input) : input;
  if (!isUrl(url)) throw errors().invalidArgType('path', 'string|URL', input);
  if (url.protocol !== 'file:')
    throw errors().codedError(TypeError, 'ERR_INVALID_URL_SCHEME', 'The URL must be of scheme file');
  return url;
}

/** @param {URL} url @param {string} problem */
function invalidPath(url, problem) {
  return Object.assign(errors().codedError(TypeError, 'ERR_INVALID_FILE_URL_PATH', `File URL path ${problem}`), { input: url });
}

/** @param {URL} url @param {PathOptions} [options] @returns {string} The path, still percent-encoded. */
function encodedPath(url, options) {
  const { hostname, pathname } = url;
  if (!options?.windows) {
    if (hostname === '') return pathname;
    throw errors().codedError(TypeError, 'ERR_INVALID_FILE_URL_HOST', 'File URL host must be "localhost" or empty on linux');
  }
  const path = pathname.replaceAll('/', '\\');
  if (hostname !== '') return `\\\\${native.domainToUnicode(hostname)}${path}`;
  if (!/^\\[a-z]:/i.test(path)) throw invalidPath(url, 'must be absolute');
  return path.slice(1);
}

/** @param {string | URL} input @param {PathOptions} [options] */
function fileURLToPath(input, options = undefined) {
  const url = toFileUrl(input);
  const path = encodedPath(url, options);
  if (!path.includes('%')) return path;
  if (!(options?.windows ? /%2f|%5c/i : /%2f/i).test(path)) return decodeURIComponent(path);
  throw invalidPath(url, `must not include encoded ${options?.windows ? '\\ or /' : '/'} characters`);
}

/** @param {string | URL} input @param {PathOptions} [options] */
function fileURLToPathBuffer(input, options = undefined) {
  return require('buffer').Buffer.from(native.decodeToBytes(encodedPath(toFileUrl(input), options), false));
}

/** @param {string} path With forward slashes. */
const urlOfPath = (path, host = '') => new URL(`file://${host}${native.encode(path, native.constants.PERCENT_FILE_PATH)}`);

/** @param {string} path */
function urlOfWindowsPath(path) {
  const absolute = path.startsWith('\\\\') ? path : require('path').win32.resolve(path) + (/[\\/]$/.test(path) ? '\\' : '');
  const forward = absolute
    .replaceAll('\\', '/')
    .replace(/^\/\/\?\/(UNC\/)?/, (/** @type {string} */ _, /** @type {string} */ share) => (share ? '//' : ''))
    .replace(/\/\/$/, '/');
  if (!forward.startsWith('//')) return urlOfPath(forward.startsWith('/') ? forward : `/${forward}`);
  const hostEnd = forward.indexOf('/', 2);
  if (hostEnd <= 2)
    throw errors().invalidArgValue('path', path, hostEnd < 0 ? 'Missing UNC resource path' : 'Empty UNC servername');
  return urlOfPath(forward.slice(hostEnd), forward.slice(2, hostEnd));
}

/** @param {string} path @param {PathOptions} [options] */
function pathToFileURL(path, options = undefined) {
  validateString(path, 'path');
  if (options?.windows) return urlOfWindowsPath(path);
  const absolute = require('path').resolve(path);
  return urlOfPath(path.endsWith('/') && absolute !== '/' ? `${absolute}/` : absolute);
}

module.exports = { fileURLToPath, fileURLToPathBuffer, isUrl, pathToFileURL };
