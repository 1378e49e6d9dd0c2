// Hashes that are under way at the same time, started and finished in any order, never see each other's data.
'use strict';
const assert = require('node:assert');
const { createHash, createHmac, hash } = require('node:crypto');
const { seeded } = require('../support.js');

assert.strictEqual(hash('sha1', 'abc'), 'a9993e364706816aba3e25717850c26c9cd0d89d');
// RFC 4231, case 2.
assert.match(createHmac('sha256', 'Jefe').update('what do ya want for nothing?').digest('hex'), /^5bdcc146bf60754e6a042426/);

const random = seeded(1);
const pick = (list) => list[Math.floor(random() * list.length)];
const start = ({ algorithm, key }) => (key === undefined ? createHash(algorithm) : createHmac(algorithm, key));
const open = [];
const finished = [];
for (let step = 0; step < 5000; step++) {
  const entry = pick(open);
  const action = entry ? pick(['start', 'update', 'update', 'copy', 'finish', 'finish']) : 'start';
  if (action === 'start') {
    const recipe = {
      algorithm: pick(['md5', 'sha256', 'sha512', 'sha3-256']),
      key: pick([undefined, undefined, '', 'k', 'kk']),
    };
    open.push({ ...recipe, state: start(recipe), text: '' });
  } else if (action === 'update') {
    const piece = Buffer.from(`${step}é`);
    entry.state.update(pick([piece, piece.toString()]));
    entry.text += piece;
    piece.fill(0);
  } else if (action === 'copy' && entry.key === undefined) {
    open.push({ ...entry, state: entry.state.copy() });
  } else if (action === 'finish') {
    open.splice(open.indexOf(entry), 1);
    finished.push({ ...entry, digest: entry.state.digest() });
  }
}
assert.ok(finished.length > 500);
for (const entry of finished) assert.deepStrictEqual(entry.digest, start(entry).update(entry.text).digest());
