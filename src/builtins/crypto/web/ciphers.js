// AES in its modes, and ChaCha20-Poly1305.
'use strict';
const { Buffer } = require('buffer');
const { requireCipher } = require('../cipher-list.js');
const { viewOf } = require('../data.js');
const { toBigInt } = require('../key.js');
const idl = require('./idl.js');
const { dataError, operationError, perform } = require('./support.js');

const { whole } = binding('cipher');

/** @typedef {import('./algorithms.js').Algorithm} Algorithm */
/** @typedef {import('./algorithms.js').Params} Params */
/** @typedef {(iv: unknown, data: unknown, tagLength?: number, associated?: unknown) => Promise<ArrayBuffer>} Run */

const BLOCK = 16;
const AES_LENGTHS = [128, 192, 256];
const KEY_WRAP_IV = Buffer.alloc(8, 0xa6);
const ALL_USAGES = ['encrypt', 'decrypt', 'wrapKey', 'unwrapKey'];

const lengthParams = idl.dictionary('AesKeyGenParams', { length: idl.unsignedShort });
const aeadParams = idl.dictionary(
  'AeadParams',
  { iv: idl.copiedBytes },
  { additionalData: idl.copiedBytes, tagLength: idl.octet },
);

/** @param {string} name @param {import('./crypto-key.js').Slots} slots @param {boolean} encrypts @returns {Run} */
const runner =
  (name, { key }, encrypts) =>
  (iv, data, tagLength, associated) =>
    perform(whole, requireCipher(name).handle, key.material, iv, encrypts, tagLength, associated, data);

/** @param {number} bits */
const randomKey = (bits) => perform(binding('pooled_random').bytes, bits / 8);

/** @param {Params} params */
function aesLength({ length }) {
  if (!AES_LENGTHS.includes(length)) throw operationError('AES key length must be 128, 192, or 256 bits');
  return length;
}

/**
 * @param {string} mode
 * @param {Algorithm['params']} params
 * @param {(params: Params, run: Run, data: any, encrypts: boolean) => Promise<ArrayBuffer>} apply
 * @returns {Algorithm}
 */
const aes = (mode, params, apply) => ({
  name: `AES-${mode}`,
  params: { generateKey: lengthParams, keyLength: lengthParams, importKey: null, exportKey: null, ...params },
  usages: { secret: mode === 'KW' ? ['wrapKey', 'unwrapKey'] : ALL_USAGES },
  kty: 'oct',
  rawFormats: mode === 'OCB' ? ['raw-secret'] : ['raw', 'raw-secret'],
  describe(_, key) {
    const length = key.material.byteLength * 8;
    if (!AES_LENGTHS.includes(length)) throw dataError('Invalid key length');
    return { length };
  },
  jwkAlgs: ({ length }) => [`A${length}${mode}`],
  generateKey: (given) => randomKey(aesLength(given)),
  keyLength: aesLength,
  cipher(given, slots, data, encrypts) {
    const { length } = slots.algorithm;
    return apply(
      given,
      runner(mode === 'KW' ? `id-aes${length}-wrap` : `aes-${length}-${mode}`, slots, encrypts),
      data,
      encrypts,
    );
  },
});

/** @param {idl.Converter} params */
const bothWays = (params) => ({ encrypt: params, decrypt: params });

/** @param {Params} params @param {string} name */
function blockParam(params, name) {
  if (params[name].length !== BLOCK) throw operationError(`algorithm.${name} must contain exactly ${BLOCK} bytes`);
  return params[name];
}

/** OpenSSL carries through the whole block, but only the last `length` bits may count. @type {Parameters<typeof aes>[2]} */
async function applyCounter(params, run, data) {
  const counter = blockParam(params, 'counter');
  if (params.length < 1 || params.length > 128) throw operationError('AES-CTR algorithm.length must be between 1 and 128');
  const period = 1n << BigInt(params.length);
  if (BigInt(Math.ceil(data.byteLength / BLOCK)) > period) throw operationError('The counter would repeat');
  const start = toBigInt(counter);
  const untilWrap = Number(period - (start % period)) * BLOCK;
  if (data.byteLength <= untilWrap) return run(counter, data);
  const wrapped = Buffer.from((start - (start % period)).toString(16).padStart(2 * BLOCK, '0'), 'hex');
  const halves = await Promise.all([
    run(counter, viewOf(data).subarray(0, untilWrap)),
    run(wrapped, viewOf(data).subarray(untilWrap)),
  ]);
  return new Uint8Array(Buffer.concat(halves.map(viewOf))).buffer;
}

/** @param {number[]} tagLengths In bits. @returns {Parameters<typeof aes>[2]} */
const authenticated = (tagLengths) => (params, run, data, encrypts) => {
  const { name, iv, additionalData, tagLength = 128 } = params;
  if (!tagLengths.includes(tagLength)) throw operationError(`${tagLength} is not a valid ${name} tag length`);
  if (!encrypts && data.byteLength < tagLength / 8) throw operationError('The provided data is too small.');
  return run(iv, data, tagLength / 8, additionalData);
};

const CHACHA_BITS = 256;

/** @type {Algorithm} */
const chacha = {
  name: 'ChaCha20-Poly1305',
  params: { generateKey: null, keyLength: null, importKey: null, exportKey: null, ...bothWays(aeadParams) },
  usages: { secret: ALL_USAGES },
  kty: 'oct',
  rawFormats: ['raw-secret'],
  describe(_, key) {
    if (key.material.byteLength * 8 !== CHACHA_BITS) throw dataError('Invalid key length');
    return {};
  },
  jwkAlgs: () => ['C20P'],
  generateKey: () => randomKey(CHACHA_BITS),
  keyLength: () => CHACHA_BITS,
  cipher: (params, slots, data, encrypts) => authenticated([128])(params, runner(params.name, slots, encrypts), data, encrypts),
};

module.exports = {
  'AES-CTR': aes(
    'CTR',
    bothWays(idl.dictionary('AesCtrParams', { counter: idl.copiedBytes, length: idl.octet })),
    applyCounter,
  ),
  'AES-CBC': aes('CBC', bothWays(idl.dictionary('AesCbcParams', { iv: idl.copiedBytes })), (params, run, data) =>
    run(blockParam(params, 'iv'), data),
  ),
  'AES-GCM': aes('GCM', bothWays(aeadParams), authenticated([32, 64, 96, 104, 112, 120, 128])),
  'AES-OCB': aes('OCB', bothWays(aeadParams), authenticated([64, 96, 128])),
  'AES-KW': aes('KW', { wrapKey: null, unwrapKey: null }, (_, run, data) => run(KEY_WRAP_IV, data)),
  'ChaCha20-Poly1305': chacha,
};
