// url.resolve: RFC 3986's resolution of a reference, extended to bases that are relative themselves.
'use strict';
const { formatAuthority, isSlashed } = require('./legacy.js');

/** @typedef {Partial<import('./legacy.js').Url>} Parts */

/** @param {Parts} url Without "//", what the legacy parser takes for a host is the start of the path. */
const pathOf = (url) => (url.slashes ? '' : formatAuthority(url)) + (url.pathname ?? '');

/** @param {string} path @param {boolean} mayClimb Whether a ".." that has nothing before it is kept. */
function removeDots(path, mayClimb) {
  const isRooted = path.startsWith('/');
  const segments = path.slice(isRooted ? 1 : 0).split('/');
  const kept = [];
  for (const segment of segments) {
    if (segment === '..' && kept.length > 0 && kept.at(-1) !== '..') kept.pop();
    else if (segment !== '.' && (segment !== '..' || (mayClimb && !isRooted))) kept.push(segment);
  }
  if (/^\.\.?$/.test(segments[segments.length - 1])) kept.push('');
  return (isRooted ? '/' : '') + kept.join('/');
}

/** @param {Parts} base @param {Parts} reference Of another scheme. */
function resolveAcrossSchemes(base, reference) {
  if (!isSlashed(reference.protocol)) return reference;
  const slashes = base.slashes || reference.slashes;
  if (reference.host || reference.protocol === 'file:') return { ...reference, slashes };
  // The first segment stands in for the host.
  const [, host, pathname] = /** @type {string[]} */ (/^\/*([^/]*)(.*)/s.exec(reference.pathname ?? ''));
  return { ...reference, slashes, host, pathname: pathname || '/' };
}

/** @param {Parts} base @param {Parts} reference @returns {Parts} */
function resolveParts(base, reference) {
  const { protocol } = base;
  const { search, hash } = reference;
  if (reference.protocol && reference.protocol !== protocol) return resolveAcrossSchemes(base, reference);
  if (reference.slashes) {
    if (!reference.protocol) return { ...reference, protocol };
    const auth = reference.auth ?? (reference.host === base.host ? base.auth : null);
    return { ...reference, auth, pathname: removeDots(reference.pathname ?? '', false) };
  }
  const origin = base.slashes ? { protocol, slashes: true, auth: base.auth, host: base.host } : { protocol };
  const basePath = pathOf(base);
  const path = pathOf(reference);
  if (path === '') return { ...origin, pathname: basePath, search: search ?? base.search, hash };
  const folder = basePath.slice(0, basePath.lastIndexOf('/') + 1) || (base.slashes ? '/' : '');
  return { ...origin, pathname: removeDots(path.startsWith('/') ? path : folder + path, !protocol), search, hash };
}

module.exports = { resolveParts };
