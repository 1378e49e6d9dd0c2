// A prebuilt addon from npm, written in Rust.
'use strict';
const assert = require('node:assert');
const argon2 = require('@node-rs/argon2');
const { run } = require('../support.js');

run(async () => {
  const options = { salt: Buffer.from('some salt'), memoryCost: 64, timeCost: 2 };
  const hash = await argon2.hash('secret', options);
  assert.strictEqual(hash, '$argon2id$v=19$m=64,t=2,p=1$c29tZSBzYWx0$vCYlWhxS7QvdAmc7MxlfZzaWm2iqM6mQ5EoLyzd2ZBM');
  assert.deepStrictEqual([argon2.verifySync(hash, 'secret'), await argon2.verify(hash, 'other')], [true, false]);
  await assert.rejects(argon2.verify('not a hash', 'secret'), { code: 'InvalidArg' });
});
