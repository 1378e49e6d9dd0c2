// Web Crypto's globals. `crypto.getRandomValues` and `crypto.randomUUID` load nothing of the rest.
'use strict';
const { defineLazy } = require('../../../runtime/lazy.js');
const { errors } = require('../data.js');
const { getRandomValues, randomUUID } = require('../random.js');
const { defineInterface } = require('./support.js');

/** @param {unknown} self */
function checkThis(self) {
  if (self !== crypto) throw errors().invalidThis('Crypto');
}

class Crypto {
  constructor() {
    throw errors().illegalConstructor();
  }

  get subtle() {
    checkThis(this);
    return require('./subtle.js').subtle;
  }

  /** @param {unknown} array */
  getRandomValues(array) {
    checkThis(this);
    if (arguments.length === 0) throw errors().missingArgs('array');
    return getRandomValues(array);
  }

  randomUUID() {
    checkThis(this);
    return randomUUID();
  }
}
defineInterface(Crypto);
defineLazy(Crypto.prototype, 'CryptoKey', () => globals.CryptoKey, false);

/** @type {Crypto} */
const crypto = Object.create(Crypto.prototype);

/** @type {Record<string, any>} */
const globals = { Crypto, crypto };
defineLazy(globals, 'CryptoKey', () => require('./crypto-key.js').CryptoKey);
defineLazy(globals, 'SubtleCrypto', () => require('./subtle.js').SubtleCrypto);

module.exports = globals;
