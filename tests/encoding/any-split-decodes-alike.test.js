'use strict';
const assert = require('node:assert');
const { StringDecoder } = require('node:string_decoder');
const { seeded } = require('../support.js');

const random = seeded(3);
const BYTES = [0x00, 0x41, 0x80, 0x9f, 0xa0, 0xbb, 0xbf, 0xc2, 0xd8, 0xdc, 0xe0, 0xed, 0xef, 0xf0, 0xf4, 0xfe, 0xff];

for (let round = 0; round < 1000; round++) {
  const chunks = Array.from({ length: 6 }, () =>
    Buffer.from(Array.from({ length: random() * 4 }, () => BYTES[Math.floor(random() * BYTES.length)])),
  );
  const whole = Buffer.concat(chunks);
  for (const encoding of ['utf8', 'utf16le', 'base64', 'base64url', 'hex']) {
    const decoder = new StringDecoder(encoding);
    assert.strictEqual(chunks.map((chunk) => decoder.write(chunk)).join('') + decoder.end(), whole.toString(encoding));
  }
  for (const label of ['utf-8', 'utf-16be', 'shift_jis', 'gb18030']) {
    const decoder = new TextDecoder(label);
    const streamed = chunks.map((chunk) => decoder.decode(chunk, { stream: true })).join('') + decoder.decode();
    assert.strictEqual(streamed, decoder.decode(whole));
  }
}
