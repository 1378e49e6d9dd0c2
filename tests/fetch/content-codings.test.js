'use strict';
const assert = require('node:assert');
const zlib = require('node:zlib');
const { run, seeded } = require('../support.js');
const { serveHttp } = require('./servers.js');

const random = seeded(1);
const text = Array.from({ length: 60000 }, () => random().toString(36)).join(' é ');
const codings = [
  ['gzip', zlib.gzipSync(text)],
  ['X-GZIP', Buffer.concat([zlib.gzipSync(text.slice(0, 9)), zlib.gzipSync(text.slice(9))])],
  ['deflate', zlib.deflateSync(text)],
  ['deflate', zlib.deflateRawSync(text)],
  ['br', zlib.brotliCompressSync(text, { params: { [zlib.constants.BROTLI_PARAM_QUALITY]: 2 } })],
  ['zstd', zlib.zstdCompressSync(text)],
  ['zstd, identity,gzip', zlib.gzipSync(zlib.zstdCompressSync(text))],
];
const readers = [(response) => response.text(), async (response) => `${Buffer.concat(await Array.fromAsync(response.body))}`];

run(async () => {
  let coding, body;
  const url = await serveHttp((request, response) => response.writeHead(200, { 'content-encoding': coding }).end(body));
  for (const read of readers) {
    for (const [name, whole] of codings) {
      [coding, body] = [name, whole];
      assert.ok((await fetch(url).then(read)) === text, name);
      for (const length of [1, whole.length >> 1, whole.length - 1]) {
        body = whole.subarray(0, length);
        await assert.rejects(fetch(url).then(read), { message: 'terminated' }, `${name} cut at ${length}`);
      }
    }
  }

  [coding, body] = ['gzip, unheard-of', 'as it came'];
  assert.strictEqual(await fetch(url).then(readers[0]), body);
  coding = 'gzip,'.repeat(6);
  await assert.rejects(fetch(url), ({ cause }) => /too many/.test(cause.message));

  // A body that expands a great deal is decoded only as it is read.
  const member = zlib.gzipSync(Buffer.alloc(2 ** 24));
  [coding, body] = ['gzip, gzip', zlib.gzipSync(Buffer.concat(Array(1000).fill(member)))];
  const reader = (await fetch(url)).body.getReader();
  for (let i = 0; i < 20; i++) assert.ok((await reader.read()).value.length <= 65536);
  await reader.cancel();

  [coding, body] = ['gzip, gzip', Buffer.concat([zlib.gzipSync(zlib.gzipSync('x')), ...Array(1000).fill(member)])];
  await assert.rejects(fetch(url).then(readers[0]), ({ cause }) => cause.code === 'Z_DATA_ERROR');
});
