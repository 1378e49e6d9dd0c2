// What the asymmetric algorithms share.
'use strict';
const { digestOf } = require('./algorithms.js');
const { perform } = require('./support.js');

const native = binding('signature');

/** @typedef {import('./algorithms.js').Params} Params */

/**
 * @param {(params: Params, algorithm: Params) => { hash?: Params, padding?: number, saltLength?: number }} settingsOf
 * @returns {Pick<import('./algorithms.js').Algorithm, 'usages' | 'sign' | 'verify'>}
 */
function signing(settingsOf) {
  /** @param {Params} params @param {import('./crypto-key.js').Slots} slots @param {unknown} data */
  function argumentsOf(params, { key, algorithm }, data) {
    const { hash, padding, saltLength } = settingsOf(params, algorithm);
    return [key.material, hash && digestOf(hash).handle, data, false, padding, saltLength, true];
  }
  return {
    usages: { public: ['verify'], private: ['sign'] },
    sign: (params, slots, data) => perform(native.sign, ...argumentsOf(params, slots, data)),
    verify: (params, slots, data, signature) => perform(native.verify, ...argumentsOf(params, slots, data), signature),
  };
}

/** @param {string} kind @param {object} [options] As generateKeyPair takes them. */
const generatePair = (kind, options) => perform(require('../generate.js').keyPairMaker(kind, options));

module.exports = { generatePair, signing };
