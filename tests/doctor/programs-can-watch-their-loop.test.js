'use strict';
const assert = require('node:assert');
const { execSync } = require('node:child_process');
const { pbkdf2 } = require('node:crypto');
const { once } = require('node:events');
const { promisify } = require('node:util');
const loop = require('gyre:loop');
const { run } = require('../support.js');

run(async () => {
  const timer = setTimeout(() => {}, 60_000);
  const timers = () => loop.handles().filter(({ kind }) => kind === 'Timeout');
  assert.deepStrictEqual(timers(), [{ kind: 'Timeout', keepsAlive: true, file: __filename, line: 11 }]);
  timer.unref();
  assert.strictEqual(timers()[0].keepsAlive, false);

  await Promise.all(Array.from({ length: 6 }, () => promisify(pbkdf2)('a', 'b', 20_000, 32, 'sha256')));
  loop.setBlockedThreshold(200);
  setTimeout(() => execSync('sleep 0.3'), 1);
  const [block] = await once(loop, 'blocked');
  assert.partialDeepStrictEqual(block, { file: __filename, line: 19, call: 'execSync' });

  const { delay, longestCallback, phases, pool, utilization } = loop.stats();
  for (const ms of [block.duration, delay.max, longestCallback, phases.timers]) assert.ok(ms >= 285);
  assert.ok(utilization > 0 && utilization <= 1 && delay.p50 <= delay.p99);
  assert.partialDeepStrictEqual(pool.cpu, { completed: 6, queued: 0 });
  assert.ok(pool.cpu.longestWait > 0 && pool.cpu.runTime > 0);
});
