// The blobs that this thread has given blob: URLs.
'use strict';
const { URL } = require('../url/url.js');
const { blobOfParts, contentsOf, isBlob } = require('./index.js');

/** @type {Map<string, import('./index.js').Contents>} */
const registered = new Map();

/** @param {unknown} blob */
function createObjectURL(blob) {
  if (!isBlob(blob)) throw require('../../runtime/errors.js').invalidArgType('obj', 'Blob', blob);
  const url = `blob:nodedata:${require('crypto').randomUUID()}`;
  registered.set(url, contentsOf(blob));
  return url;
}

/** @param {string} url */
const keyOf = (url) => URL.parse(url)?.href.split('#')[0] ?? '';

/** @param {string} url */
function revokeObjectURL(url) {
  registered.delete(keyOf(url));
}

/** @param {string} url */
function resolveObjectURL(url) {
  const contents = registered.get(keyOf(url));
  return contents && blobOfParts(contents.parts, contents.type);
}

module.exports = { createObjectURL, resolveObjectURL, revokeObjectURL };
