// SubtleCrypto: converts its arguments, checks that the key may be used so, and hands over to the algorithm.
'use strict';
const { Buffer } = require('buffer');
const { errors } = require('../data.js');
const { normalize } = require('./algorithms.js');
const idl = require('./idl.js');
const keys = require('./keys.js');
const { accessError, dataError, defineInterface } = require('./support.js');

/** @typedef {import('./algorithms.js').Params} Params */
/** @typedef {import('./crypto-key.js').Slots} Slots */

const ORDINALS = ['1st', '2nd', '3rd', '4th', '5th', '6th', '7th'];
const KEY_WRAP_BLOCK = 8;

/** @param {Slots} key @param {Params} params @param {string} usage */
const permits = (key, params, usage) => key.algorithm.name === params.name && key.usages.includes(usage);

/** @param {Slots} key @param {Params} params @param {string} usage */
function checkCipherKey(key, params, usage) {
  if (!permits(key, params, usage)) throw accessError('The requested operation is not valid for the provided key');
}

/** @param {'encrypt' | 'decrypt'} usage @returns {(identifier: unknown, key: Slots, data: unknown) => unknown} */
const ciphering = (usage) => (identifier, key, data) => {
  const [algorithm, params] = normalize(identifier, usage);
  checkCipherKey(key, params, usage);
  return algorithm.cipher(params, key, data, usage === 'encrypt');
};

/** @param {'sign' | 'verify'} usage @param {unknown} identifier @param {Slots} key @param {unknown} data @param {unknown} [signature] */
function signOrVerify(usage, identifier, key, data, signature) {
  const [algorithm, params] = normalize(identifier, usage);
  if (!permits(key, params, usage)) throw accessError(`Unable to use this key to ${usage}`);
  return algorithm[usage](params, key, data, signature);
}

/** @param {Slots} key @param {Params} params @param {string} usage */
function checkBaseKey(key, params, usage) {
  if (!key.usages.includes(usage)) throw accessError(`baseKey does not have ${usage} usage`);
  if (key.algorithm.name !== params.name) throw accessError('Key algorithm mismatch');
}

/** @param {unknown} identifier @param {string} operation @param {string} fallback */
function normalizeWrapping(identifier, operation, fallback) {
  try {
    return normalize(identifier, operation);
  } catch {
    return normalize(identifier, fallback);
  }
}

/** @param {Params} jwk @param {Params} params */
function serializeJwk(jwk, params) {
  const json = JSON.stringify(jwk);
  // Key wrapping takes whole blocks only.
  return Buffer.from(params.name === 'AES-KW' ? json.padEnd(Math.ceil(json.length / KEY_WRAP_BLOCK) * KEY_WRAP_BLOCK) : json);
}

/** @param {ArrayBuffer} data */
function parseJwk(data) {
  try {
    return idl.jsonWebKey(JSON.parse(Buffer.from(data).toString()), 'key');
  } catch (cause) {
    throw dataError('Invalid wrapped JWK key', cause);
  }
}

/** @type {idl.Converter} */
const any = (value) => value;
const { bufferSource, cryptoKey, keyFormat, keyUsages } = idl;

/** @type {Record<string, [parameters: idl.Converter[], body: (...args: any[]) => unknown]>} Optional parameters are not listed. */
const METHODS = {
  encrypt: [[any, cryptoKey, bufferSource], ciphering('encrypt')],
  decrypt: [[any, cryptoKey, bufferSource], ciphering('decrypt')],
  sign: [[any, cryptoKey, bufferSource], (identifier, key, data) => signOrVerify('sign', identifier, key, data)],
  verify: [
    [any, cryptoKey, bufferSource, bufferSource],
    (identifier, key, signature, data) => signOrVerify('verify', identifier, key, data, signature),
  ],
  digest: [
    [any, bufferSource],
    (identifier, data) => {
      const [algorithm, params] = normalize(identifier, 'digest');
      return algorithm.digest(params, data);
    },
  ],
  generateKey: [
    [any, Boolean, keyUsages],
    (identifier, extractable, usages) => keys.generateKey(...normalize(identifier, 'generateKey'), extractable, usages),
  ],
  deriveKey: [
    [any, cryptoKey, any, Boolean, keyUsages],
    async (identifier, baseKey, derivedType, extractable, usages) => {
      const [algorithm, params] = normalize(identifier, 'deriveBits');
      const importing = normalize(derivedType, 'importKey');
      const [derived, lengthParams] = normalize(derivedType, 'keyLength');
      checkBaseKey(baseKey, params, 'deriveKey');
      const bits = await algorithm.deriveBits(params, baseKey, derived.keyLength(lengthParams));
      return keys.importKey(...importing, 'raw-secret', bits, extractable, usages);
    },
  ],
  deriveBits: [
    [any, cryptoKey],
    (identifier, baseKey, length = null) => {
      const bits = length === null ? null : idl.unsignedLong(length, '3rd argument');
      const [algorithm, params] = normalize(identifier, 'deriveBits');
      checkBaseKey(baseKey, params, 'deriveBits');
      return algorithm.deriveBits(params, baseKey, bits);
    },
  ],
  importKey: [
    [keyFormat, any, any, Boolean, keyUsages],
    (format, keyData, identifier, extractable, usages) => {
      const data = (format === 'jwk' ? idl.jsonWebKey : bufferSource)(keyData, '2nd argument');
      return keys.importKey(...normalize(identifier, 'importKey'), format, data, extractable, usages);
    },
  ],
  exportKey: [[keyFormat, cryptoKey], keys.exportKey],
  wrapKey: [
    [keyFormat, cryptoKey, cryptoKey, any],
    (format, key, wrappingKey, identifier) => {
      const [algorithm, params] = normalizeWrapping(identifier, 'wrapKey', 'encrypt');
      checkCipherKey(wrappingKey, params, 'wrapKey');
      const exported = keys.exportKey(format, key);
      return algorithm.cipher(params, wrappingKey, format === 'jwk' ? serializeJwk(exported, params) : exported, true);
    },
  ],
  unwrapKey: [
    [keyFormat, bufferSource, cryptoKey, any, any, Boolean, keyUsages],
    async (format, wrapped, unwrappingKey, identifier, unwrappedType, extractable, usages) => {
      const [algorithm, params] = normalizeWrapping(identifier, 'unwrapKey', 'decrypt');
      const importing = normalize(unwrappedType, 'importKey');
      checkCipherKey(unwrappingKey, params, 'unwrapKey');
      const data = await algorithm.cipher(params, unwrappingKey, wrapped, false);
      return keys.importKey(...importing, format, format === 'jwk' ? parseJwk(data) : data, extractable, usages);
    },
  ],
  getPublicKey: [[cryptoKey, keyUsages], keys.getPublicKey],
};

class SubtleCrypto {
  constructor() {
    throw errors().illegalConstructor();
  }
}

const subtle = Object.create(SubtleCrypto.prototype);

for (const [name, [parameters, body]] of Object.entries(METHODS)) {
  const prefix = `Failed to execute '${name}' on 'SubtleCrypto':`;
  const labels = parameters.map((_, i) => `${prefix} ${ORDINALS[i]} argument`);
  const { [name]: method } = {
    /** @param {unknown[]} args */
    [name](...args) {
      try {
        if (this !== subtle) throw errors().invalidThis('SubtleCrypto');
        if (args.length < parameters.length) {
          const message = `${prefix} ${parameters.length} arguments required, but only ${args.length} present.`;
          throw errors().codedError(TypeError, 'ERR_MISSING_ARGS', message);
        }
        for (let i = 0; i < parameters.length; i++) args[i] = parameters[i](args[i], labels[i]);
        return Promise.resolve(body(...args));
      } catch (error) {
        return Promise.reject(error);
      }
    },
  };
  Reflect.set(SubtleCrypto.prototype, name, Object.defineProperty(method, 'length', { value: parameters.length }));
}
defineInterface(SubtleCrypto);

module.exports = { SubtleCrypto, subtle };
