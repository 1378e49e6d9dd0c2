'use strict';
const assert = require('node:assert');
const zlib = require('node:zlib');

const dictionary = Buffer.from('a dictionary of likely words');
const text = 'likely words of a dictionary';
for (const [pack, unpack] of [
  [zlib.deflateSync, zlib.inflateSync],
  [zlib.deflateRawSync, zlib.inflateRawSync],
  [zlib.zstdCompressSync, zlib.zstdDecompressSync],
]) {
  assert.strictEqual(`${unpack(pack(text, { dictionary }), { dictionary })}`, text);
}
assert.throws(() => zlib.inflateSync(zlib.deflateSync(text, { dictionary })), { code: 'Z_NEED_DICT' });

const twice = (data) => Buffer.concat([data, data]);
assert.strictEqual(`${zlib.zstdDecompressSync(twice(zlib.zstdCompressSync('ab')))}`, 'abab');
assert.strictEqual(zlib.inflateSync(twice(zlib.deflateSync('ab')), { info: true }).engine.bytesWritten, 10);
assert.throws(() => zlib.inflateSync(twice(zlib.deflateSync('ab')), { rejectGarbageAfterEnd: true }), {
  code: 'ERR_TRAILING_JUNK_AFTER_STREAM_END',
});
assert.throws(() => zlib.zstdCompressSync('ab', { pledgedSrcSize: 3 }), { code: 'ZSTD_error_srcSize_wrong' });

const cut = zlib.gzipSync(text, { level: 0 }).subarray(0, 21);
assert.strictEqual(`${zlib.gunzipSync(cut, { finishFlush: zlib.constants.Z_SYNC_FLUSH })}`, 'likely');
assert.strictEqual(zlib.crc32('6789', zlib.crc32('12345')), 0xcbf43926);
