// Checks a program's options, and gives them to a codec.
'use strict';
const { kMaxLength } = require('buffer');
const { errors, isAnyArrayBuffer } = require('../buffer/checks.js');
const { constants } = require('./constants.js');
const native = binding('zlib');
const { CODEC_LEVEL, CODEC_MEMORY_LEVEL, CODEC_STRATEGY, CODEC_WINDOW_BITS } = native.constants;

/**
 * @template T
 * @param {any} value Undefined and NaN give `fallback`.
 * @param {string} name @param {number} least @param {number} most @param {T} fallback
 * @returns {number | T}
 */
function numberIn(value, name, least, most, fallback) {
  if (value === undefined || Number.isNaN(value)) return fallback;
  if (typeof value !== 'number') throw errors().invalidArgType(name, 'number', value);
  if (!Number.isFinite(value)) throw errors().outOfRange(name, 'a finite number', value);
  if (value >= least && value <= most) return Math.trunc(value);
  throw errors().outOfRange(name, most === Infinity ? `>= ${least}` : `>= ${least} and <= ${most}`, value);
}

/** @param {unknown} value @param {string} name */
const checkedLevel = (value, name) =>
  numberIn(value, name, constants.Z_MIN_LEVEL, constants.Z_MAX_LEVEL, constants.Z_DEFAULT_LEVEL);

/** @param {unknown} value @param {string} name */
const checkedStrategy = (value, name) => numberIn(value, name, 0, constants.Z_FIXED, constants.Z_DEFAULT_STRATEGY);

/** @param {number} mode @param {any} options @returns {[number, number][]} */
function flateParameters(mode, { windowBits, level, memLevel, strategy }) {
  const mayTakeWindowFromHeader = mode === constants.INFLATE || mode === constants.GUNZIP || mode === constants.UNZIP;
  const leastBits = constants.Z_MIN_WINDOWBITS + (mode === constants.GZIP ? 1 : 0);
  const mostBits = constants.Z_MAX_WINDOWBITS;
  const takesAnyWindow = mayTakeWindowFromHeader && (windowBits === 0 || windowBits === null);
  return [
    [CODEC_WINDOW_BITS, takesAnyWindow ? mostBits : numberIn(windowBits, 'options.windowBits', leastBits, mostBits, mostBits)],
    [CODEC_LEVEL, checkedLevel(level, 'options.level')],
    [CODEC_MEMORY_LEVEL, numberIn(memLevel, 'options.memLevel', 1, constants.Z_MAX_MEMLEVEL, constants.Z_DEFAULT_MEMLEVEL)],
    [CODEC_STRATEGY, checkedStrategy(strategy, 'options.strategy')],
  ];
}

/**
 * @param {object | undefined} params @param {number} most @param {string} format
 * @returns {[number, number][]}
 */
function numberedParameters(params, most, format) {
  return Object.entries(params ?? {}).map(([key, value]) => {
    if (!/^(0|[1-9]\d*)$/.test(key) || +key > most) {
      const code = `ERR_${format.toUpperCase()}_INVALID_PARAM`;
      throw errors().codedError(RangeError, code, `${key} is not a valid ${format} parameter`);
    }
    if (typeof value !== 'number' && typeof value !== 'boolean') {
      throw errors().invalidArgType('options.params[key]', 'number', value);
    }
    return [+key, +value | 0];
  });
}

/**
 * @typedef {object} Family Formats that share their options and flush modes.
 * @property {number} fullFlush
 * @property {number} finish
 * @property {number} lastFlush
 * @property {string} refusal The message for a parameter that its library refuses.
 * @property {(mode: number, options: any) => [number, number][]} parameters
 */

/** @type {Family} */
const FLATE = {
  fullFlush: constants.Z_FULL_FLUSH,
  finish: constants.Z_FINISH,
  lastFlush: constants.Z_BLOCK,
  refusal: 'Initialization failed',
  parameters: flateParameters,
};

/** @type {Family} */
const BROTLI = {
  fullFlush: constants.BROTLI_OPERATION_FLUSH,
  finish: constants.BROTLI_OPERATION_FINISH,
  lastFlush: constants.BROTLI_OPERATION_EMIT_METADATA,
  refusal: 'Initialization failed',
  parameters: (_mode, { params }) => numberedParameters(params, constants.BROTLI_PARAM_NDIRECT, 'Brotli'),
};

/** @type {Family} */
const ZSTD = {
  fullFlush: constants.ZSTD_e_flush,
  finish: constants.ZSTD_e_end,
  lastFlush: constants.ZSTD_e_end,
  refusal: 'Setting parameter failed',
  parameters: (mode, { params }) =>
    numberedParameters(
      params,
      constants[mode === constants.ZSTD_COMPRESS ? 'ZSTD_c_overlapLog' : 'ZSTD_d_windowLogMax'],
      'zstd',
    ),
};

/** @param {number} mode */
const familyOf = (mode) => (mode <= constants.UNZIP ? FLATE : mode <= constants.BROTLI_ENCODE ? BROTLI : ZSTD);

/** @param {number} mode @param {any} given */
function readOptions(mode, given) {
  const options = given || {};
  const family = familyOf(mode);
  const { dictionary, pledgedSrcSize } = options;
  if (dictionary !== undefined && !ArrayBuffer.isView(dictionary) && !isAnyArrayBuffer(dictionary)) {
    throw errors().invalidArgType('options.dictionary', 'Buffer|TypedArray|DataView|ArrayBuffer', dictionary);
  }
  if (dictionary !== undefined && family === BROTLI) throw errors().notImplemented('A Brotli dictionary');
  return {
    mode,
    family,
    dictionary,
    parameters: given ? family.parameters(mode, options) : [],
    pledgedSrcSize: family === ZSTD ? numberIn(pledgedSrcSize, 'options.pledgedSrcSize', 0, Infinity, undefined) : undefined,
    chunkSize: numberIn(options.chunkSize, 'options.chunkSize', constants.Z_MIN_CHUNK, Infinity, constants.Z_DEFAULT_CHUNK),
    flush: numberIn(options.flush, 'options.flush', 0, family.lastFlush, 0),
    finishFlush: numberIn(options.finishFlush, 'options.finishFlush', 0, family.lastFlush, family.finish),
    maxOutputLength: numberIn(options.maxOutputLength, 'options.maxOutputLength', 1, kMaxLength, kMaxLength),
    rejectGarbageAfterEnd: options.rejectGarbageAfterEnd === true,
  };
}

/** @typedef {ReturnType<typeof readOptions>} Settings */

/** @param {Settings} settings @param {boolean} lasting Whether it may be left to the collector. @returns {object} */
function openCodec({ mode, family, parameters, dictionary, pledgedSrcSize }, lasting) {
  const codec = native.open(mode, lasting);
  const accepted =
    parameters.every(([parameter, value]) => native.set(codec, parameter, value)) &&
    (dictionary === undefined || native.setDictionary(codec, dictionary)) &&
    (pledgedSrcSize === undefined || native.pledgeSize(codec, pledgedSrcSize));
  if (accepted) return codec;
  native.close(codec);
  throw errors().codedError(Error, 'ERR_ZLIB_INITIALIZATION_FAILED', family.refusal);
}

module.exports = { checkedLevel, checkedStrategy, numberIn, openCodec, readOptions };
