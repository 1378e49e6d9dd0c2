// url.parse and its Url objects, which are older than the URL Standard and lenient in their own way.
'use strict';
const { validateString } = require('../../runtime/validate.js');

/** @param {string | null | undefined} protocol Whether it is always followed by "//" and a host. */
const isSlashed = (protocol) => /^(https?|ftp|gopher|file|wss?):?$/.test(protocol ?? '');

/** @param {string} character */
const escapeCharacter = (character) => `%${character.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`;

/** @param {string} text */
function trimmed(text) {
  const isBlank = (/** @type {number} */ code) => code <= 0x20 || code === 0xa0 || code === 0xfeff;
  let start = 0;
  let end = text.length;
  while (start < end && isBlank(text.charCodeAt(start))) start++;
  while (start < end && isBlank(text.charCodeAt(end - 1))) end--;
  return text.slice(start, end);
}

// Programs call it without `new` on objects of their own, so it cannot be a class.
/** @constructor */
function Url() {
  /** @type {any} */ this.protocol = null;
  /** @type {any} */ this.slashes = null;
  /** @type {any} */ this.auth = null;
  /** @type {any} */ this.host = null;
  /** @type {any} */ this.port = null;
  /** @type {any} */ this.hostname = null;
  /** @type {any} */ this.hash = null;
  /** @type {any} */ this.search = null;
  /** @type {any} */ this.query = null;
  /** @type {any} */ this.pathname = null;
  /** @type {any} */ this.path = null;
  /** @type {any} */ this.href = null;
}

/** @param {Url} url @param {string} text With no fragment. @param {unknown} parsesQuery */
function setPathAndQuery(url, text, parsesQuery) {
  const mark = text.indexOf('?');
  const query = mark < 0 ? null : text.slice(mark + 1);
  url.search = mark < 0 ? null : text.slice(mark);
  url.query = parsesQuery ? require('querystring').parse(query) : query;
  url.pathname = (mark < 0 ? text : text.slice(0, mark)) || (url.hostname && isSlashed(url.protocol) ? '/' : null);
  url.path = (url.pathname ?? '') + (url.search ?? '') || null;
}

/** @param {string} hostname @param {string} input */
function normalHostname(hostname, input) {
  const isIpv6 = hostname.startsWith('[') && hostname.endsWith(']');
  if (!isIpv6 && hostname.includes(':'))
    throw require('../../runtime/errors.js').invalidArgValue('url', 'Invalid port in url', input);
  if (hostname === '' || hostname.length > 255) return '';
  const ascii = isIpv6 || /^[\0-\x7f]*$/.test(hostname) ? hostname.toLowerCase() : require('url').domainToASCII(hostname);
  if (ascii === '' || ascii.includes('\0') || (!isIpv6 && /[[\]]/.test(ascii))) throw require('./url.js').invalidUrl(input);
  return ascii;
}

/** @param {Url} url @param {string} text @param {string} input @returns {string} What follows the host. */
function readAuthority(url, text, input) {
  const end = text.search(/[/?#]|$/);
  let authority = text.slice(0, end).replace(/[\t\n\r]/g, '');
  const atSign = authority.lastIndexOf('@');
  if (atSign >= 0) url.auth = decodeURIComponent(authority.slice(0, atSign));
  authority = authority.slice(atSign + 1);
  const hostEnd = authority.search(/[ "%';<>\\^`{|}]|$/);
  const rest = authority.slice(hostEnd) + text.slice(end);

  url.host = authority.slice(0, hostEnd);
  url.parseHost();
  url.hostname = normalHostname(url.hostname ?? '', input);
  url.host = url.port ? `${url.hostname}:${url.port}` : url.hostname;
  if (!url.hostname.startsWith('[')) return rest;
  url.hostname = url.hostname.slice(1, -1);
  return rest.startsWith('/') ? rest : `/${rest}`;
}

/** @param {Url} url @param {string} text @param {string} input @param {unknown} slashesDenoteHost @returns {string} The rest. */
function readOrigin(url, text, input, slashesDenoteHost) {
  const scheme = /^[a-z\d.+-]+:/i.exec(text)?.[0] ?? '';
  const rest = text.slice(scheme.length);
  if (scheme) url.protocol = scheme.toLowerCase();
  if (url.protocol === 'javascript:') return rest;
  if (rest.startsWith('//') && (scheme || slashesDenoteHost || /^\/\/[^@/]+@[^@/]/.test(rest))) {
    url.slashes = true;
    return readAuthority(url, rest.slice(2), input);
  }
  return scheme && !isSlashed(url.protocol) ? readAuthority(url, rest, input) : rest;
}

// What most requests ask for. It is taken as it is, with nothing escaped.
const PLAIN_PATH = /^\/(?!\/\/)[^\0-\x20\s?#@\\]*(?:\?[^\0-\x20\s#]*)?$/;

/** @param {string} input @param {unknown} [parseQueryString] @param {unknown} [slashesDenoteHost] */
Url.prototype.parse = function parse(input, parseQueryString, slashesDenoteHost) {
  validateString(input, 'url');
  let text = trimmed(input);
  if (text.indexOf('\\') >= 0) text = text.replace(/^[^?#]+/, (head) => head.replaceAll('\\', '/'));
  if (!slashesDenoteHost && PLAIN_PATH.test(text)) {
    setPathAndQuery(this, text, parseQueryString);
    this.href = text;
    return this;
  }
  text = readOrigin(this, text, input, slashesDenoteHost);
  if (this.protocol !== 'javascript:') text = text.replace(/[\t\n\r "'<>\\^`{|}]/g, escapeCharacter);
  const mark = text.indexOf('#');
  if (mark >= 0) this.hash = text.slice(mark);
  setPathAndQuery(this, mark < 0 ? text : text.slice(0, mark), parseQueryString);
  this.href = this.format();
  return this;
};

/** @param {Partial<Url>} url */
function formatAuthority({ auth, host, hostname, port }) {
  if (!host && !hostname) return '';
  const credentials = auth ? `${require('querystring').escape(auth).replaceAll('%3A', ':')}@` : '';
  if (host) return credentials + host;
  const needsBrackets = hostname.includes(':') && !(hostname.startsWith('[') && hostname.endsWith(']'));
  return credentials + (needsBrackets ? `[${hostname}]` : hostname) + (port ? `:${port}` : '');
}

/** @param {string} text @param {string} mark */
const marked = (text, mark) => (text === '' || text.startsWith(mark) ? text : mark + text);

/** @param {Partial<Url>} url @returns {string} */
function formatLegacy(url) {
  const protocol = !url.protocol || url.protocol.endsWith(':') ? url.protocol || '' : `${url.protocol}:`;
  const authority = formatAuthority(url);
  const pathname = `${url.pathname || ''}`.replace(/[?#]/g, escapeCharacter);
  const query = url.search || (typeof url.query === 'object' && url.query ? require('querystring').stringify(url.query) : '');
  const tail = marked(query.replaceAll('#', '%23'), '?') + marked(url.hash || '', '#');
  if (url.slashes || (authority && isSlashed(protocol))) return `${protocol}//${authority}${marked(pathname, '/')}${tail}`;
  return protocol + (protocol === 'file:' ? '//' : authority) + pathname + tail;
}

Url.prototype.format = function format() {
  return formatLegacy(this);
};

/** @param {string} relative @returns {string} */
Url.prototype.resolve = function resolve(relative) {
  return this.resolveObject(parse(relative, false, true)).format();
};

/** @param {string | Url} relative @returns {Url} */
Url.prototype.resolveObject = function resolveObject(relative) {
  const target = require('./legacy-resolve.js').resolveParts(this, parse(relative, false, true));
  const href = formatLegacy(target);
  return parse(target.slashes ? href : href.replace(/^file:\/\/(?=\/)/, 'file:'), false, target.slashes);
};

Url.prototype.parseHost = function parseHost() {
  const colon = this.host.search(/:\d*$|$/);
  if (colon + 1 < this.host.length) this.port = this.host.slice(colon + 1);
  if (colon > 0) this.hostname = this.host.slice(0, colon);
};

/** @param {any} url @param {unknown} [parseQueryString] @param {unknown} [slashesDenoteHost] @returns {Url} */
function parse(url, parseQueryString, slashesDenoteHost) {
  return url instanceof Url ? url : new Url().parse(url, parseQueryString, slashesDenoteHost);
}

module.exports = { Url, formatAuthority, formatLegacy, isSlashed, parse };
