// Keys and certificates in a structured clone. They travel as bytes, so that threads share nothing.
'use strict';

/** @typedef {import('./key.js').Key} Key */

/** @param {Key['type']} type */
const structureOf = (type) => (type === 'private' ? 'pkcs8' : 'spki');

/** @param {Key} key */
const saveKey = ({ type, material }) => [
  type,
  type === 'secret' ? material.slice(0) : binding('key_codec').encode(material, structureOf(type), false, type === 'private'),
];

/** @param {[Key['type'], ArrayBuffer]} saved @returns {Key} */
function restoreKey([type, data]) {
  const material =
    type === 'secret'
      ? binding('key').keepSecret(data)
      : binding('key_codec').decode(data, structureOf(type), type === 'private');
  new Uint8Array(data).fill(0);
  return { type, material };
}

/** @type {import('../clone/host-classes.js').Host[]} */
module.exports = [
  {
    script: 'builtins/crypto/key-object',
    name: 'KeyObject',
    save: (object) => saveKey(require('./key-object.js').ownKey(object)),
    restore: (saved) => require('./key-object.js').toKeyObject(restoreKey(saved)),
  },
  {
    script: 'builtins/crypto/web/crypto-key',
    name: 'CryptoKey',
    save(object) {
      const slots = require('./web/crypto-key.js').ownSlots(object);
      return { ...slots, key: saveKey(slots.key) };
    },
    restore: (saved) => require('./web/crypto-key.js').toCryptoKey({ ...saved, key: restoreKey(saved.key) }),
  },
  {
    script: 'builtins/crypto/x509',
    name: 'X509Certificate',
    save: (certificate) => certificate.toString(),
    restore: (pem) => new (require('./x509.js').X509Certificate)(pem),
  },
];
