'use strict';
const assert = require('node:assert');
const { Readable } = require('node:stream');
const { promisify } = require('node:util');
const zlib = require('node:zlib');
const { run, seeded } = require('../support.js');

const random = seeded(4);
const FORMATS = [
  ['Gzip', 'Gunzip'],
  ['Gzip', 'Unzip'],
  ['Deflate', 'Inflate'],
  ['DeflateRaw', 'InflateRaw'],
  ['BrotliCompress', 'BrotliDecompress', { params: { [zlib.constants.BROTLI_PARAM_QUALITY]: 2 } }],
  ['ZstdCompress', 'ZstdDecompress'],
];
const verb = (name) => name[0].toLowerCase() + name.slice(1);

function* pieces(data) {
  for (let at = 0, size; at < data.length; at += size)
    yield data.subarray(at, at + (size = Math.ceil(random() ** 3 * data.length)));
}

const WAYS = [
  (name, data, options) => zlib[`${verb(name)}Sync`](data, options),
  (name, data, options) => promisify(zlib[verb(name)])(data, options),
  async (name, data, options) =>
    Buffer.concat(await Readable.from(pieces(data)).pipe(zlib[`create${name}`](options)).toArray()),
];

const INPUTS = [0, 1, 600, 1_200_000].map((size) => Buffer.alloc(size).map(() => random() ** 2 * 256));
INPUTS.push(Buffer.alloc(3_000_000));

run(async () => {
  for (const [pack, unpack, options] of FORMATS) {
    for (const data of INPUTS) {
      for (const [i, compress] of WAYS.entries()) {
        const packed = await compress(pack, data, options);
        const decompress = WAYS[(i + 1) % WAYS.length];
        assert.ok(data.equals(await decompress(unpack, packed)), `${pack} of ${data.length} bytes, way ${i}`);
        await assert.rejects(async () => decompress(unpack, packed.subarray(0, -1)), { code: 'Z_BUF_ERROR' });
      }
    }
  }
});
