// DiffieHellman, DiffieHellmanGroup and diffieHellman().
'use strict';
const { Buffer } = require('buffer');
const { validateInt32, validateObject, validateString } = require('../../runtime/validate.js');
const { callable } = require('./classes.js');
const { cryptoError, encode, encodeCopy, errors, isBinary, shaping, toBuffer } = require('./data.js');
const { assemble, fromBigInt, kindOf, partOf, toBigInt } = require('./key.js');
const { toPrivateKey, toPublicKey } = require('./key-object.js');

const native = binding('agreement');
const { keepSecret } = binding('key');

/** @typedef {import('./key.js').Key} Key */
/** @typedef {{ p: any, g: any, pub?: any, priv?: any }} Parts Big-endian, by OpenSSL's names. */

const LEAST_PRIME_BITS = 512;
const AGREEING_KINDS = ['dh', 'ec', 'x25519', 'x448'];

/** @param {string} code @param {string} reason */
const dhError = (code, reason) => Object.assign(new Error(reason), { library: 'Diffie-Hellman routines', reason, code });

/** @param {Parts} parts @returns {Key} */
function keyOf(parts) {
  const key = assemble('dh', parts);
  if (key === undefined) throw cryptoError('INVALID_KEYTYPE', 'Invalid key type', RangeError);
  return key;
}

/** @param {Parts} own @param {any} pub @returns {ArrayBuffer} `pub` to the power of the private key, as wide as the prime. */
const raise = ({ p, g, priv }, pub) => native.agree(keyOf({ p, g, priv }).material, keyOf({ p, g, pub }).material);

/** @type {(self: any) => Parts} */
let partsOf;

class Exchange {
  #parts;
  /** @type {number | undefined} */
  #faults;

  static {
    partsOf = (self) => self.#parts;
  }

  /** @param {Parts} parts */
  constructor(parts) {
    this.#parts = parts;
  }

  /** Testing the prime is slow, so it waits until it is asked for. */
  get verifyError() {
    const { p, g } = this.#parts;
    return (this.#faults ??= native.domainFaults(keyOf({ p, g }).material));
  }

  /** @param {string} [encoding] */
  generateKeys(encoding) {
    const parts = this.#parts;
    if (parts.priv === undefined) {
      /** @type {Key} */
      const key = {
        type: 'private',
        material: binding('keygen').keyPair('dh', '', keyOf({ p: parts.p, g: parts.g }).material),
      };
      parts.priv = partOf(key, 'priv');
      parts.pub = partOf(key, 'pub', parts.p.length);
    } else {
      parts.pub = raise(parts, parts.g);
    }
    return encodeCopy(parts.pub, encoding);
  }

  /** @param {unknown} key @param {string} [inputEncoding] @param {string} [outputEncoding] */
  computeSecret(key, inputEncoding, outputEncoding) {
    const parts = this.#parts;
    const pub = toBuffer(key, 'key', inputEncoding);
    const value = toBigInt(pub);
    if (value <= 1n) throw cryptoError('INVALID_KEYLEN', 'Supplied key is too small', RangeError);
    if (value >= toBigInt(parts.p) - 1n) throw cryptoError('INVALID_KEYLEN', 'Supplied key is too large', RangeError);
    if (parts.priv === undefined) throw cryptoError('INVALID_STATE', 'Cannot compute shared secret without a private key');
    return encode(raise(parts, pub), outputEncoding);
  }

  /** @param {string} [encoding] */
  getPrime(encoding) {
    return encodeCopy(this.#parts.p, encoding);
  }

  /** @param {string} [encoding] */
  getGenerator(encoding) {
    return encodeCopy(this.#parts.g, encoding);
  }

  /** @param {string} [encoding] */
  getPublicKey(encoding) {
    return encodeCopy(this.#key('pub', 'public'), encoding);
  }

  /** @param {string} [encoding] */
  getPrivateKey(encoding) {
    return encodeCopy(this.#key('priv', 'private'), encoding);
  }

  /** @param {'pub' | 'priv'} part @param {string} role */
  #key(part, role) {
    if (this.#parts[part] === undefined) throw cryptoError('INVALID_STATE', `No ${role} key - did you forget to generate one?`);
    return this.#parts[part];
  }
}

/** @param {unknown} value @param {string} name @param {unknown} encoding @returns {any} A copy, without leading zeros. */
function toNumber(value, name, encoding) {
  const digits = toBuffer(value, name, encoding);
  const start = digits.findIndex(Boolean);
  return Buffer.from(keepSecret(digits.subarray(start < 0 ? digits.length : start)));
}

/** @param {any} sizeOrKey @param {any} keyEncoding @param {any} generator @param {any} generatorEncoding @returns {Parts} */
function domainOf(sizeOrKey, keyEncoding, generator, generatorEncoding) {
  const forms = 'number|string|ArrayBuffer|Buffer|TypedArray|DataView';
  if (typeof sizeOrKey === 'number') validateInt32(sizeOrKey, 'sizeOrKey');
  else if (typeof sizeOrKey !== 'string' && !isBinary(sizeOrKey)) throw errors().invalidArgType('sizeOrKey', forms, sizeOrKey);
  if (keyEncoding && keyEncoding !== 'buffer' && !Buffer.isEncoding(keyEncoding)) {
    [keyEncoding, generator, generatorEncoding] = [undefined, keyEncoding, generator];
  }
  generator ||= 2;
  if (typeof generator === 'number') validateInt32(generator, 'generator');
  else if (typeof generator !== 'string' && !isBinary(generator)) throw errors().invalidArgType('generator', forms, generator);
  const base =
    typeof generator === 'number' ? BigInt(generator) : toBigInt(toBuffer(generator, 'generator', generatorEncoding));
  if (base < 2n) throw dhError('ERR_OSSL_DH_BAD_GENERATOR', 'bad generator');
  const g = fromBigInt(base);
  if (typeof sizeOrKey !== 'number') return { p: toNumber(sizeOrKey, 'sizeOrKey', keyEncoding || undefined), g };
  if (sizeOrKey < LEAST_PRIME_BITS) throw dhError('ERR_OSSL_DH_MODULUS_TOO_SMALL', 'modulus too small');
  const material = binding('keygen').domain('dh', `dh_paramgen_prime_len:${sizeOrKey}\ndh_paramgen_generator:${base}\n`);
  return { p: partOf({ type: 'public', material }, 'p'), g };
}

class DiffieHellman extends Exchange {
  /** @param {unknown} sizeOrKey @param {unknown} [keyEncoding] @param {unknown} [generator] @param {unknown} [generatorEncoding] */
  constructor(sizeOrKey, keyEncoding, generator, generatorEncoding) {
    super(domainOf(sizeOrKey, keyEncoding, generator, generatorEncoding));
  }

  /** @param {unknown} key @param {string} [encoding] */
  setPublicKey(key, encoding) {
    partsOf(this).pub = toNumber(key, 'key', encoding);
    return this;
  }

  /** @param {unknown} key @param {string} [encoding] */
  setPrivateKey(key, encoding) {
    partsOf(this).priv = toNumber(key, 'key', encoding);
    return this;
  }
}

class DiffieHellmanGroup extends Exchange {
  /** @param {string} name */
  constructor(name) {
    validateString(name, 'name');
    super({ p: encode(native.groupPrime(name)), g: fromBigInt(2n) });
  }
}

/** @param {any} options @param {unknown} [callback] */
function diffieHellman(options, callback) {
  validateObject(options, 'options');
  const done = callback === undefined ? undefined : shaping(callback);
  for (const name of ['privateKey', 'publicKey']) {
    if (options[name] === undefined) throw errors().invalidArgValue(`options.${name}`, undefined);
  }
  const keys = [toPrivateKey(options.privateKey), toPublicKey(options.publicKey)];
  const [own, other] = keys.map(kindOf);
  if (own !== other || !AGREEING_KINDS.includes(own)) {
    throw cryptoError('INCOMPATIBLE_KEY', `Incompatible key types for Diffie-Hellman: ${own} and ${other}`);
  }
  const secret = native.agree(keys[0].material, keys[1].material, done);
  return secret && encode(secret);
}

const createDiffieHellmanGroup = (/** @type {string} */ name) => new DiffieHellmanGroup(name);

module.exports = {
  DiffieHellman: callable(DiffieHellman),
  DiffieHellmanGroup: callable(DiffieHellmanGroup),
  createDiffieHellman: (/** @type {[unknown, unknown?, unknown?, unknown?]} */ ...args) => new DiffieHellman(...args),
  createDiffieHellmanGroup,
  diffieHellman,
  getDiffieHellman: createDiffieHellmanGroup,
};
