'use strict';
const { defineLazy } = require('../../runtime/lazy.js');
const { errors } = require('../buffer/checks.js');
const { codes, constants } = require('./constants.js');
const { wholeBufferFunctions } = require('./whole.js');
const native = binding('zlib');

const FORMATS = {
  Deflate: constants.DEFLATE,
  Inflate: constants.INFLATE,
  Gzip: constants.GZIP,
  Gunzip: constants.GUNZIP,
  DeflateRaw: constants.DEFLATERAW,
  InflateRaw: constants.INFLATERAW,
  Unzip: constants.UNZIP,
  BrotliCompress: constants.BROTLI_ENCODE,
  BrotliDecompress: constants.BROTLI_DECODE,
  ZstdCompress: constants.ZSTD_COMPRESS,
  ZstdDecompress: constants.ZSTD_DECOMPRESS,
};

/** @param {unknown} data @returns {number} */
function crc32(data, value = 0) {
  if (typeof data === 'string' || ArrayBuffer.isView(data)) return native.crc32(data, value);
  throw errors().invalidArgType('data', 'string|Buffer|TypedArray|DataView', data);
}

/** @type {Record<string, unknown>} */
const zlib = { crc32 };

for (const [name, mode] of Object.entries(FORMATS)) {
  /** @type {any} */
  let Stream;
  const load = () => (Stream ??= require('./streams.js').defineStream(name, mode));
  const create = (/** @type {unknown} */ options) => new (load())(options);
  const { later, now } = wholeBufferFunctions(mode, create);
  const verb = name[0].toLowerCase() + name.slice(1);
  defineLazy(zlib, name, load);
  zlib[`create${name}`] = create;
  zlib[verb] = later;
  zlib[`${verb}Sync`] = now;
}

for (const name of ['crc32c', 'createZipArchive', 'createZipArchiveSync', 'zipFiles', 'ZipEntry', 'ZipFile', 'ZipBuffer']) {
  zlib[name] = function () {
    throw errors().notImplemented(`zlib.${name}`);
  };
}

Object.defineProperties(zlib, { constants: { value: constants, enumerable: true }, codes: { value: codes, enumerable: true } });
// Old programs find the constants on the module itself.
for (const name in constants) {
  if (!name.startsWith('BROTLI')) Object.defineProperty(zlib, name, { value: constants[name] });
}

module.exports = zlib;
