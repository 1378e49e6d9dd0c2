// flags: --expose-gc
'use strict';
const assert = require('node:assert');
const { setImmediate } = require('node:timers/promises');
const { run, runGyre } = require('../support.js');
const path = require('./build.js').build('sample');
const addon = require(path);

function churn() {
  globalThis.gc();
  return Array.from({ length: 5000 }, () => ['other']);
}
assert.deepStrictEqual(addon.outlast(churn).flat(), [...Array(500).keys()]);

const program = `const addon = require(${JSON.stringify(path)}); globalThis.kept = [new addon.Counter(), addon.externalBuffer()]`;
assert.strictEqual(runGyre(['-e', program]).stdout, 'newer hook\nolder hook\nfinalized 2\n');

run(async () => {
  const kept = new addon.Counter();
  for (let i = 0; i < 100; i++) void [new addon.Counter(), addon.externalBuffer()];
  // The collector reads the stack conservatively, so a few may stay.
  for (let turn = 0; turn < 20 && addon.finalized < 190; turn++) await setImmediate(globalThis.gc());
  assert.ok(addon.finalized >= 190 && addon.finalized <= 200, `${addon.finalized} were finalized`);
  assert.strictEqual(kept.next(), 1);
});
