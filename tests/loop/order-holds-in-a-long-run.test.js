// After some hundreds of callbacks, checkpoints start to skip the drains that have nothing to do. None may be skipped wrongly.
'use strict';
const assert = require('node:assert');
const { called, seeded } = require('../support.js');

const random = seeded(7);
let owed = 0;
const pay = () => void owed--;
process.on('unhandledRejection', pay);

const debts = [
  () => queueMicrotask(pay),
  () => process.nextTick(pay),
  () => process.nextTick(() => Promise.resolve().then(pay)),
  () => Promise.resolve().then(() => process.nextTick(pay)),
  () => Promise.reject(new Error('planned')),
];

function callback() {
  assert.strictEqual(owed, 0);
  // Sometimes none, and sometimes enough to make the engine's ring buffer grow and wrap.
  for (let count = random() < 0.5 ? 0 : Math.floor(random() ** 4 * 40); count > 0; count--) {
    owed++;
    debts[Math.floor(random() * debts.length)]();
  }
}

const counted = called(callback, 6000);
for (let i = 0; i < 3000; i++) {
  setImmediate(counted);
  setTimeout(counted, i % 20);
}
