// Turns the listings that C gives (see listing.h) into names and Dirents.
'use strict';
const { LATIN1, UTF8 } = require('../buffer/encodings.js');
const { decodeName, toEncoding } = require('./arguments.js');
const { Dirent } = require('./stats.js');

const DIGIT_ZERO = 48;

/** @param {unknown} encoding @returns {number} What to ask a binding for: UTF-8, or else bytes that are decoded here. */
const listingEncoding = (encoding) => (toEncoding(encoding, UTF8) === UTF8 ? UTF8 : LATIN1);

/** @param {string} listing */
function split(listing) {
  const entries = listing.split('\0');
  entries.pop();
  return entries;
}

/** @param {string} listing @param {unknown} encoding */
function namesOf(listing, encoding) {
  return listingEncoding(encoding) === UTF8 ? split(listing) : split(listing).map((name) => decodeName(name, encoding));
}

/** @param {string | Uint8Array} folder @param {string | Uint8Array} name @returns {any} A Buffer, if either is one. */
function joinPath(folder, name) {
  if (typeof folder === 'string' && typeof name === 'string') return require('path').join(folder, name);
  const { Buffer } = require('buffer');
  return Buffer.concat([folder, '/', name].map((part) => Buffer.from(part)));
}

/** @param {string} listing @param {unknown} encoding @param {string | Uint8Array} root The folder that was listed. */
function direntsOf(listing, encoding, root) {
  const isText = listingEncoding(encoding) === UTF8;
  let folder = '';
  let parentPath = root;
  return split(listing).map((entry) => {
    const slash = entry.lastIndexOf('/');
    if (slash > 0 && entry.slice(1, slash) !== folder) {
      folder = entry.slice(1, slash);
      parentPath = joinPath(root, isText ? folder : decodeName(folder, encoding === 'buffer' ? encoding : 'utf8'));
    }
    const name = entry.slice(Math.max(slash, 0) + 1);
    return new Dirent(isText ? name : decodeName(name, encoding), entry.charCodeAt(0) - DIGIT_ZERO, parentPath);
  });
}

module.exports = { direntsOf, joinPath, listingEncoding, namesOf };
