'use strict';
const { StringDecoder } = require('node:string_decoder');

const SIZES = { '16 B': [16, 2_000_000], '1 KB': [1024, 200_000], '1 MB': [2 ** 20, 300] };

const ascii = (size) => Buffer.alloc(size, 'The quick brown fox. ');
const mixed = (size) => Buffer.from(Buffer.alloc(size, 'Größe: 東京, naïve. ').toString());
const binary = (size) => Buffer.alloc(size).map((_, i) => Math.imul(i + 1, 2654435761) >>> 24);
const asText = (make, encoding) => (size) => make(size).toString(encoding);
const decoder = new StringDecoder();
const textDecoder = new TextDecoder();

// Each is how to make the input, and what to do with it.
const OPERATIONS = {
  'ASCII to bytes': [asText(ascii), (text) => Buffer.from(text)],
  'bytes to ASCII': [ascii, (bytes) => bytes.toString()],
  'UTF-8 to bytes': [asText(mixed), (text) => Buffer.from(text)],
  'bytes to UTF-8': [mixed, (bytes) => bytes.toString()],
  'base64 to bytes': [asText(binary, 'base64'), (text) => Buffer.from(text, 'base64')],
  'bytes to base64': [binary, (bytes) => bytes.toString('base64')],
  'hex to bytes': [asText(binary, 'hex'), (text) => Buffer.from(text, 'hex')],
  'bytes to hex': [binary, (bytes) => bytes.toString('hex')],
  concat: [binary, (bytes) => Buffer.concat([bytes, bytes])],
  indexOf: [ascii, (bytes) => bytes.indexOf('brown dog')],
  StringDecoder: [mixed, (bytes) => decoder.write(bytes)],
  TextDecoder: [mixed, (bytes) => textDecoder.decode(bytes)],
};

for (const [name, [make, operate]] of Object.entries(OPERATIONS)) {
  for (const [label, [size, count]] of Object.entries(SIZES)) {
    module.exports[`${name}, ${label} ${count.toLocaleString('en')} times`] = {
      setup: () => make(size),
      run(input) {
        let result;
        for (let i = 0; i < count; i++) result = operate(input);
        return result;
      },
    };
  }
}
