'use strict';
const assert = require('node:assert');

const SAMPLES = [
  [' Latin1\n', '80819fff', '€\x81Ÿÿ'],
  ['koi8-u', 'aec1', 'ўа'],
  ['ibm866', '1a7f80', '\x1a\x7fА'],
  ['iso-8859-16', 'a4aa', '€Ș'],
  ['sjis', '82a01a7f', 'あ\x1a\x7f'],
  ['gbk', 'c4e3', '你'],
  ['big5', 'a741', '你'],
  ['euc-kr', '8141', '갂'],
  ['iso-2022-jp', '1b244224221b2842', 'あ'],
  ['utf-16', 'fffe6100', 'a'],
];
for (const [label, hex, text] of SAMPLES) assert.strictEqual(new TextDecoder(label).decode(Buffer.from(hex, 'hex')), text);

assert.strictEqual(new TextDecoder('windows-1253').decode(Uint8Array.of(0xaa)), '\ufffd');
for (const label of ['windows-1253', 'shift_jis']) {
  const decoder = new TextDecoder(label, { fatal: true });
  assert.throws(() => decoder.decode(Uint8Array.of(0xff)), { code: 'ERR_ENCODING_INVALID_ENCODED_DATA' });
  assert.strictEqual(decoder.decode(Uint8Array.of(0x41)), 'A');
}
