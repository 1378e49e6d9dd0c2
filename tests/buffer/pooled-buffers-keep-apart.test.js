'use strict';
const assert = require('node:assert');
const { seeded } = require('../support.js');

const random = seeded(2);
const ENCODINGS = ['utf8', 'utf16le', 'latin1', 'base64', 'hex'];
const made = Array.from({ length: 3000 }, (_, i) => {
  const encoding = ENCODINGS[i % ENCODINGS.length];
  const text = Buffer.from(`${i}é語`.repeat(random() ** 4 * 6000)).toString(encoding);
  return { buffer: Buffer.from(text, encoding), text, encoding };
});
for (const { buffer, text, encoding } of made) assert.strictEqual(buffer.toString(encoding), text);

// Taking the pool away from one Buffer must not empty the others.
const [first, second] = [Buffer.from('first'), Buffer.from('second')];
try {
  first.buffer.transfer();
} catch (error) {
  assert.ok(error instanceof TypeError);
}
assert.deepStrictEqual([`${first}`, `${second}`], ['first', 'second']);
