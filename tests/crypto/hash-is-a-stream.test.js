'use strict';
const assert = require('node:assert');
const crypto = require('node:crypto');
const { run } = require('../support.js');

class Counting extends crypto.Hash {
  count = 0;
  update(...args) {
    this.count++;
    return super.update(...args);
  }
}

run(async () => {
  const hash = new Counting('sha256').update('a');
  const { Readable, Transform } = require('node:stream');
  assert.ok(hash instanceof Transform);
  const [digest] = await Readable.from(['b', Buffer.from('c')])
    .pipe(hash)
    .toArray();
  assert.strictEqual(digest.toString('hex'), crypto.hash('sha256', 'abc'));
  assert.strictEqual(hash.count, 3);
});
