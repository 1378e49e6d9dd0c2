'use strict';
const assert = require('node:assert');
const { once } = require('node:events');
const { setTimeout: sleep } = require('node:timers/promises');
const { Pool } = require('gyre:pool');
const { run } = require('../support.js');

const filename = require.resolve('./fixtures/tasks.js');

const outcomesOf = async (tasks) => (await Promise.allSettled(tasks)).map(({ reason }) => reason?.code ?? 'done');

run(async () => {
  const pool = new Pool({ filename, maxThreads: 1, maxQueue: 2 });
  const nap = (target = pool, ms = 5) => target.run(ms, { name: 'sleep' });
  const full = outcomesOf([nap(), nap(), nap(), nap()]);
  assert.deepStrictEqual([pool.queueSize, pool.needsDrain], [2, true]);
  await once(pool, 'drain');
  assert.strictEqual(pool.queueSize, 0);
  assert.deepStrictEqual(await full, ['done', 'done', 'done', 'ERR_POOL_QUEUE_FULL']);

  const [last, closed, late] = [outcomesOf([nap(), nap()]), pool.close(), outcomesOf([nap()])];
  assert.deepStrictEqual([await late, await last, await closed], [['ERR_POOL_CLOSED'], ['done', 'done'], undefined]);
  assert.strictEqual(pool.threads.length, 0);

  const doomed = new Pool({ filename, maxThreads: 1 });
  const cut = outcomesOf([doomed.run(null, { name: 'spin' }), nap(doomed)]);
  await doomed.destroy();
  assert.deepStrictEqual(await cut, ['ERR_POOL_CLOSED', 'ERR_POOL_CLOSED']);

  const elastic = new Pool({ filename, minThreads: 1, maxThreads: 3, idleTimeout: 20 });
  const naps = [nap(elastic), nap(elastic), nap(elastic)];
  assert.strictEqual(elastic.threads.length, 3);
  await Promise.all(naps);
  while (elastic.threads.length > 1) await sleep(10);
  await nap(elastic);
});
