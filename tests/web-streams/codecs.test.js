'use strict';
const assert = require('node:assert');
const { run } = require('../support.js');

const through = (chunks, ...transforms) =>
  Array.fromAsync(transforms.reduce((stream, transform) => stream.pipeThrough(transform), ReadableStream.from(chunks)));

run(async () => {
  for (const format of ['gzip', 'deflate', 'deflate-raw', 'brotli']) {
    const pieces = ['a\ud83d', '\ude00', 'é'.repeat(200000)];
    const packed = Buffer.concat(await through(pieces, new TextEncoderStream(), new CompressionStream(format)));
    const unpack = (...chunks) => through(chunks, new DecompressionStream(format), new TextDecoderStream());
    assert.ok((await unpack(packed.subarray(0, 5), packed.subarray(5))).join('') === pieces.join(''), format);
    await assert.rejects(unpack(packed.subarray(0, -1)), TypeError);
    await assert.rejects(unpack(packed, Buffer.from('junk')), TypeError);
  }
});
