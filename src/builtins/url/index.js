'use strict';
const { validateObject } = require('../../runtime/validate.js');
const { requireArguments } = require('../web/interface.js');
const { fileURLToPath, fileURLToPathBuffer, pathToFileURL } = require('./file.js');
const { Url, formatLegacy, parse } = require('./legacy.js');
const { URLSearchParams } = require('./search-params.js');
const { URL } = require('./url.js');
const native = binding('url');

/** @param {unknown} domain */
function domainToASCII(domain) {
  requireArguments(arguments.length, 'domain');
  const text = `${domain}`;
  // A host that the setter refuses leaves each URL with the one it had.
  const [a, b] = ['ws://a', 'ws://b'].map((href) => Object.assign(new URL(href), { hostname: text }).hostname);
  return a === b ? a : '';
}

/** @param {unknown} domain @returns {string} */
function domainToUnicode(domain) {
  requireArguments(arguments.length, 'domain');
  return native.domainToUnicode(domainToASCII(domain));
}

/** @param {URL} original @param {{ auth?: boolean, fragment?: boolean, search?: boolean, unicode?: boolean }} options */
function formatUrl(original, { auth, fragment, search, unicode }) {
  const url = new URL(original.href);
  if (!(auth ?? true)) url.username = url.password = '';
  if (!(search ?? true)) url.search = '';
  if (!(fragment ?? true)) url.hash = '';
  const { href, hostname } = url;
  if (!unicode || hostname === '') return href;
  const start = url.username || url.password ? href.indexOf('@') + 1 : url.protocol.length + 2;
  return href.slice(0, start) + native.domainToUnicode(hostname) + href.slice(start + hostname.length);
}

/** @param {any} urlObject @param {object} [options] @returns {string} */
function format(urlObject, options) {
  if (typeof urlObject === 'string') return parse(urlObject).format();
  if (typeof urlObject !== 'object' || urlObject === null) {
    throw require('../../runtime/errors.js').invalidArgType('urlObject', 'Object|string', urlObject);
  }
  if (!(urlObject instanceof URL)) return formatLegacy(urlObject);
  if (!options) return urlObject.href;
  validateObject(options, 'options');
  return formatUrl(urlObject, options);
}

/** @param {string} from @param {string} to */
function resolve(from, to) {
  return parse(from, false, true).resolve(to);
}

/** @param {any} from @param {any} to */
function resolveObject(from, to) {
  return from ? parse(from, false, true).resolveObject(to) : to;
}

/** @param {URL} url */
function urlToHttpOptions(url) {
  if (typeof url !== 'object' || url === null) validateObject(url, 'url');
  const { protocol, hostname, hash, search, pathname, href, port, username, password } = url;
  /** @type {Record<string, any>} */
  const options = Object.assign({ __proto__: null }, url, {
    protocol,
    hostname: hostname?.[0] === '[' ? hostname.slice(1, -1) : hostname,
    hash,
    search,
    pathname,
    path: `${pathname || ''}${search || ''}`,
    href,
  });
  if (port !== '') options.port = Number(port);
  if (username || password) options.auth = `${decodeURIComponent(username)}:${decodeURIComponent(password)}`;
  return options;
}

module.exports = {
  Url,
  parse,
  resolve,
  resolveObject,
  format,
  URL,
  URLSearchParams,
  domainToASCII,
  domainToUnicode,
  pathToFileURL,
  fileURLToPath,
  fileURLToPathBuffer,
  urlToHttpOptions,
};
