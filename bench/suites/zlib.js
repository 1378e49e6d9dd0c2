'use strict';
const { Readable, Writable } = require('node:stream');
const { pipeline } = require('node:stream/promises');
const { promisify } = require('node:util');
const zlib = require('node:zlib');

// JSON, as a service would send it.
function records(size) {
  const record = (_, i) => ({ id: i, name: `user ${Math.imul(i, 2654435761).toString(36)}`, score: (i * i) % 997 });
  return Buffer.from(JSON.stringify(Array.from({ length: size / 32 }, record))).subarray(0, size);
}

const repeat = (count, operate) => async (input) => {
  for (let i = 0; i < count; i++) await operate(input);
};

const through = (create) => (input) => {
  const chunks = Array.from({ length: Math.ceil(input.length / 65536) }, (_, i) => input.subarray(i * 65536, (i + 1) * 65536));
  return pipeline(Readable.from(chunks), create(), new Writable({ write: (_chunk, _encoding, done) => done() }));
};

const [KB, MB] = [2 ** 10, 2 ** 20];
const plain = (size, run) => ({ setup: () => records(size), run });
const packed = (size, run) => ({ setup: () => zlib.gzipSync(records(size)), run });

module.exports = {
  'gzipSync, 1 KB 5,000 times': plain(KB, repeat(5000, zlib.gzipSync)),
  'gzip, 1 KB 5,000 times': plain(KB, repeat(5000, promisify(zlib.gzip))),
  'gzip, 1 MB 10 times': plain(MB, repeat(10, promisify(zlib.gzip))),
  'gunzip, 1 KB 5,000 times': packed(KB, repeat(5000, promisify(zlib.gunzip))),
  'gunzip, 1 MB 100 times': packed(MB, repeat(100, promisify(zlib.gunzip))),
  'zstdCompress, 1 MB 50 times': plain(
    MB,
    repeat(50, (data) => promisify(zlib.zstdCompress)(data)),
  ),
  'gzip stream, 16 MB': plain(16 * MB, through(zlib.createGzip)),
  'gunzip stream, 32 MB': packed(32 * MB, through(zlib.createGunzip)),
};
