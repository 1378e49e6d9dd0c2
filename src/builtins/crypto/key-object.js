// KeyObject, and the keys that arguments of every accepted form stand for.
'use strict';
const { Buffer } = require('buffer');
const { validateObject, validateOneOf } = require('../../runtime/validate.js');
const { errors, isBinary, toData } = require('./data.js');
const { detailsOf, kindOf, publicHalf, requireType, secretKey } = require('./key.js');

/** @typedef {import('./key.js').Key} Key */

const KEY_FORMS = 'string|ArrayBuffer|Buffer|TypedArray|DataView|KeyObject|CryptoKey';
const formats = () => require('./key-formats.js');

/** @type {(value: unknown) => Key | undefined} */
let keyOfObject;

/** @param {unknown} value @returns {Key | undefined} */
const keyOfCryptoKey = (value) => require.loaded('builtins/crypto/web/crypto-key')?.slotsOf(value)?.key;

/** @param {unknown} value @returns {Key | undefined} */
const keyIn = (value) => keyOfObject(value) ?? keyOfCryptoKey(value);

/** @param {unknown} self */
function ownKey(self) {
  const key = keyOfObject(self);
  if (key === undefined) throw errors().invalidThis('KeyObject');
  return key;
}

class KeyObject {
  /** @type {Key} */
  #key;

  static {
    keyOfObject = (value) => (typeof value === 'object' && value !== null && #key in value ? value.#key : undefined);
    Object.defineProperty(this.prototype, Symbol.toStringTag, { value: 'KeyObject', configurable: true });
  }

  /** @param {Key['type']} type @param {object} handle */
  constructor(type, handle) {
    if (type !== 'secret' && type !== 'public' && type !== 'private') throw errors().invalidArgValue('type', type);
    validateObject(handle, 'handle');
    this.#key = { type, material: handle };
  }

  /** @param {unknown} key */
  static from(key) {
    const inner = keyOfCryptoKey(key);
    if (inner === undefined) throw errors().invalidArgType('key', 'CryptoKey', key);
    return toKeyObject(inner);
  }

  get type() {
    return ownKey(this).type;
  }

  /** @param {unknown} algorithm @param {unknown} extractable @param {unknown} keyUsages */
  toCryptoKey(algorithm, extractable, keyUsages) {
    return require('./web/keys.js').convertKey(ownKey(this), algorithm, extractable, keyUsages);
  }

  /** @param {unknown} otherKeyObject @returns {boolean} */
  equals(otherKeyObject) {
    const [key, other] = [ownKey(this), keyOfObject(otherKeyObject)];
    if (other === undefined) throw errors().invalidArgType('otherKeyObject', 'KeyObject', otherKeyObject);
    return key.type === other.type && binding(key.type === 'secret' ? 'digest' : 'key').equal(key.material, other.material);
  }
}

class SecretKeyObject extends KeyObject {
  /** @returns {number} */
  get symmetricKeySize() {
    return ownKey(this).material.byteLength;
  }

  /** @param {any} [options] */
  export(options = {}) {
    validateObject(options, 'options');
    validateOneOf(options.format, 'options.format', [undefined, 'buffer', 'jwk']);
    const key = ownKey(this);
    return options.format === 'jwk' ? require('./jwk.js').exportJwk(key) : Buffer.from(key.material.slice(0));
  }
}

class AsymmetricKeyObject extends KeyObject {
  /** @type {string | undefined} */
  #kind;
  /** @type {object | undefined} */
  #details;

  get asymmetricKeyType() {
    const key = ownKey(this);
    return (this.#kind ??= kindOf(key));
  }

  get asymmetricKeyDetails() {
    const key = ownKey(this);
    return { ...(this.#details ??= detailsOf(key)) };
  }

  /** @param {object} options */
  export(options) {
    return formats().writeKey(ownKey(this), options);
  }
}

class PublicKeyObject extends AsymmetricKeyObject {}
class PrivateKeyObject extends AsymmetricKeyObject {}

const CLASSES = { secret: SecretKeyObject, public: PublicKeyObject, private: PrivateKeyObject };

/** @param {Key} key @returns {KeyObject} */
const toKeyObject = ({ type, material }) => new CLASSES[type](type, material);

/** @param {unknown} value A KeyObject or a CryptoKey. @param {string} name @returns {ArrayBuffer} */
function secretOf(value, name) {
  const key = keyIn(value);
  if (key === undefined) throw errors().invalidArgType(name, KEY_FORMS, value);
  return requireType(key, 'secret').material;
}

/** @param {any} input Data, or options with the data as `key`. @param {boolean} isPrivate */
function parseKey(input, isPrivate) {
  if (typeof input === 'string' || isBinary(input)) return formats().readKey({ key: input }, isPrivate);
  if (typeof input !== 'object' || input === null || keyIn(input)) throw errors().invalidArgType('key', KEY_FORMS, input);
  return formats().readKey(input, isPrivate);
}

/** @param {any} input */
const heldKey = (input) => keyIn(input) ?? keyIn(input?.key);

/** @param {unknown} input @returns {Key} */
function toPrivateKey(input) {
  const key = heldKey(input);
  return key ? requireType(key, 'private') : parseKey(input, true);
}

/** A private key will do. @param {unknown} input @returns {Key} */
function toPublicKey(input) {
  const key = heldKey(input);
  return key ? requireType(key, 'private', 'public') : parseKey(input, false);
}

/** @param {unknown} key */
const createPrivateKey = (key) => toKeyObject(parseKey(key, true));

/** @param {unknown} key */
function createPublicKey(key) {
  const held = heldKey(key);
  return toKeyObject(held ? publicHalf(requireType(held, 'private')) : parseKey(key, false));
}

/** @param {unknown} key @param {string} [encoding] */
const createSecretKey = (key, encoding) => toKeyObject(secretKey(toData(key, 'key', encoding)));

module.exports = {
  KeyObject,
  createPrivateKey,
  createPublicKey,
  createSecretKey,
  keyOfObject,
  ownKey,
  secretOf,
  toKeyObject,
  toPrivateKey,
  toPublicKey,
};
