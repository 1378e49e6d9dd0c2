// Cipher algorithms by name.
'use strict';
const { validateInt32, validateObject, validateUint32 } = require('../../runtime/validate.js');
const { cryptoError, errors } = require('./data.js');

const native = binding('cipher');

/**
 * @typedef {object} Cipher
 * @property {object} handle
 * @property {string} mode
 * @property {string} name
 * @property {number} nid
 * @property {number} keyLength
 * @property {number} blockSize
 * @property {number} ivLength
 * @property {boolean} authenticated
 */

/** @type {Map<string | number, Cipher>} */
const ciphers = new Map();

/** @param {string | number} nameOrNid @returns {Cipher | undefined} */
function findCipher(nameOrNid) {
  const id = typeof nameOrNid === 'string' ? nameOrNid.toLowerCase() : nameOrNid;
  if (ciphers.has(id)) return ciphers.get(id);
  const found = typeof id === 'string' ? !id.includes('\0') && native.find(id) : native.find(undefined, id);
  if (!found) return undefined;
  const [handle, mode, shortName, nid, keyLength, blockSize, ivLength] = found;
  const name = shortName.toLowerCase();
  const authenticated = ['gcm', 'ccm', 'ocb'].includes(mode) || name === 'chacha20-poly1305';
  return ciphers.set(id, { handle, mode, name, nid, keyLength, blockSize, ivLength, authenticated }).get(id);
}

/** @param {string} name */
function requireCipher(name) {
  const cipher = findCipher(name);
  if (cipher === undefined) throw cryptoError('UNKNOWN_CIPHER', 'Unknown cipher');
  return cipher;
}

/** @returns {string[]} */
const getCiphers = () => native.names().split(' ').filter(findCipher).sort();

/** @param {Cipher} cipher @param {number} length */
function acceptsIvLength({ mode, ivLength }, length) {
  if (mode === 'ccm') return length >= 7 && length <= 13;
  if (mode === 'ocb') return length >= 1 && length <= 15;
  return mode === 'gcm' ? length >= 1 : length === ivLength;
}

/** @param {unknown} nameOrNid @param {any} [options] */
function getCipherInfo(nameOrNid, options = {}) {
  if (typeof nameOrNid === 'number') validateInt32(nameOrNid, 'nameOrNid');
  else if (typeof nameOrNid !== 'string') throw errors().invalidArgType('nameOrNid', 'string|number', nameOrNid);
  validateObject(options, 'options');
  for (const name of ['keyLength', 'ivLength'])
    if (options[name] !== undefined) validateUint32(options[name], `options.${name}`);
  const cipher = findCipher(nameOrNid);
  if (cipher === undefined) return undefined;
  const { mode, name, nid, blockSize } = cipher;
  const { keyLength = cipher.keyLength, ivLength = cipher.ivLength } = options;
  if (keyLength !== cipher.keyLength || !acceptsIvLength(cipher, ivLength)) return undefined;
  return { mode, name, nid, ...(mode !== 'stream' && { blockSize }), ...(ivLength > 0 && { ivLength }), keyLength };
}

module.exports = { getCipherInfo, getCiphers, requireCipher };
