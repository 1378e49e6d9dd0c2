// Web Crypto's algorithms by name, and the normalising of their parameters.
'use strict';
const { requireDigest } = require('../digester.js');
const idl = require('./idl.js');
const { notSupported, perform } = require('./support.js');

/** @typedef {import('../key.js').Key} Key */
/** @typedef {import('./crypto-key.js').Slots} Slots */
/** @typedef {Record<string, any>} Params */

/**
 * @typedef {object} Algorithm
 * @property {string} name
 * @property {Record<string, idl.Converter | null>} params By each operation that it supports; null if that takes only a name.
 * @property {Partial<Record<Key['type'], string[]>>} [usages] What each type of key may be used for.
 * @property {string} [kty] The JWK type of its keys.
 * @property {string[]} [rawFormats]
 * @property {(params: Params, key: Key) => Params} [describe] Checks a key, and gives what its `algorithm` has besides the name.
 * @property {(algorithm: Params) => (string | undefined)[]} [jwkAlgs] What a JWK's `alg` may be; the first is exported.
 * @property {(params: Params) => Promise<any>} [generateKey] Gives the material of the secret or private key.
 * @property {(params: Params) => number | null} [keyLength] In bits, for deriving one of its keys.
 * @property {(params: Params, key: Slots, data: any, encrypts: boolean) => Promise<ArrayBuffer>} [cipher]
 * @property {(params: Params, key: Slots, data: any) => Promise<ArrayBuffer>} [sign]
 * @property {(params: Params, key: Slots, data: any, signature: any) => Promise<boolean>} [verify]
 * @property {(params: Params, key: Slots, length: number | null) => Promise<ArrayBuffer>} [deriveBits]
 * @property {(params: Params, data: any) => Promise<ArrayBuffer>} [digest]
 */

// By the script that defines them.
const FAMILIES = {
  ciphers: 'AES-CTR AES-CBC AES-GCM AES-OCB AES-KW ChaCha20-Poly1305',
  curves: 'ECDSA ECDH Ed25519 Ed448 X25519 X448',
  hashing: 'HMAC KMAC128 KMAC256 HKDF PBKDF2',
  rsa: 'RSASSA-PKCS1-v1_5 RSA-PSS RSA-OAEP',
};

/** @param {Params} hash */
const digestOf = (hash) => requireDigest(hash.name);

/** @param {string} name @returns {Algorithm} */
const fixedDigest = (name) => ({
  name,
  params: { digest: null },
  digest(params, data) {
    const { handle, size } = digestOf(params);
    return perform(binding('digest').whole, handle, undefined, data, size);
  },
});

const optionalShakeParams = {
  length: idl.unsignedLong,
  outputLength: idl.unsignedLong,
  functionName: idl.bufferSource,
  customization: idl.bufferSource,
};

/** @param {string} name @returns {Algorithm} Without a function name or customisation, cSHAKE is SHAKE. */
const extendableDigest = (name) => ({
  name,
  params: { digest: idl.dictionary('CShakeParams', {}, optionalShakeParams) },
  digest(params, data) {
    const bits = params.outputLength ?? params.length;
    if (bits % 8 !== 0) throw notSupported('Unsupported CShakeParams length');
    if (params.functionName?.byteLength || params.customization?.byteLength)
      throw notSupported('Unsupported CShakeParams customization');
    return perform(binding('digest').whole, requireDigest(name.slice(1)).handle, undefined, data, bits / 8);
  },
});

/** @type {Map<string, () => Algorithm>} By lower-case name. */
const registry = new Map();
for (const [script, names] of Object.entries(FAMILIES)) {
  for (const name of names.split(' ')) registry.set(name.toLowerCase(), () => require(`builtins/crypto/web/${script}`)[name]);
}
const FIXED_DIGESTS = ['SHA-1', 'SHA-256', 'SHA-384', 'SHA-512', 'SHA3-256', 'SHA3-384', 'SHA3-512'];
for (const algorithm of [...FIXED_DIGESTS.map(fixedDigest), ...['cSHAKE128', 'cSHAKE256'].map(extendableDigest)]) {
  registry.set(algorithm.name.toLowerCase(), () => algorithm);
}

const findAlgorithm = (/** @type {string} */ name) => registry.get(name.toLowerCase())?.();
const withName = idl.dictionary('Algorithm', { name: idl.string });

/**
 * @param {unknown} identifier
 * @param {string} operation
 * @returns {[algorithm: Required<Algorithm>, params: Params]}
 */
function normalize(identifier, operation) {
  const isObject = Object(identifier) === identifier;
  const algorithm = findAlgorithm(
    isObject ? withName(identifier, 'passed algorithm').name : idl.string(identifier, 'algorithm'),
  );
  if (algorithm === undefined || !Object.hasOwn(algorithm.params, operation)) throw notSupported('Unrecognized algorithm name');
  const params = algorithm.params[operation]?.(isObject ? identifier : {}, 'passed algorithm') ?? {};
  params.name = algorithm.name;
  return [/** @type {Required<Algorithm>} */ (algorithm), params];
}

/** @type {idl.Converter} */
function hashIdentifier(identifier) {
  const [{ name }] = normalize(identifier, 'digest');
  if (!FIXED_DIGESTS.includes(name)) throw notSupported('Unrecognized algorithm name');
  return { name };
}

/** @param {Params} hash @returns {string | undefined} How JWK algorithm names refer to it: "256". */
const jwkHashSuffix = (hash) => /^SHA-(\d+)$/.exec(hash.name)?.[1];

/** @param {Slots} slots */
const algorithmOf = (slots) => /** @type {Required<Algorithm>} */ (findAlgorithm(slots.algorithm.name));

module.exports = { algorithmOf, digestOf, hashIdentifier, jwkHashSuffix, normalize };
