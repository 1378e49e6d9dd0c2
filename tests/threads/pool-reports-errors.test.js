'use strict';
const assert = require('node:assert');
const { once } = require('node:events');
const { Pool } = require('gyre:pool');
const { run } = require('../support.js');

const filename = require.resolve('./fixtures/tasks.js');

run(async () => {
  const pool = new Pool({ filename, maxThreads: 1 });
  const error = await pool.run(null, { name: 'fail' }).catch((thrown) => thrown);
  assert(error instanceof RangeError);
  assert.deepStrictEqual([error.name, error.message, error.code, error.cause.code], ['SlotError', 'taken', 'SLOT', 'INNER']);
  assert.match(error.stack, /tasks\.js:\d+/);

  await assert.rejects(
    pool.run(() => {}),
    { name: 'DataCloneError' },
  );
  await assert.rejects(pool.run(null, { name: 'uncloneable' }), { name: 'DataCloneError' });
  await assert.rejects(pool.run(null, { name: 'absent' }), { code: 'ERR_POOL_NO_HANDLER' });
  await assert.rejects(pool.run(null, { timeout: -1 }), { code: 'ERR_OUT_OF_RANGE' });
  await assert.rejects(new Pool().run(1), { code: 'ERR_MISSING_ARGS' });
  await assert.rejects(new Pool({ filename: './absent.js' }).run(1), { code: 'ERR_MODULE_NOT_FOUND' });
  assert.throws(() => new Pool({ filename, minThreads: 3, maxThreads: 2 }), { code: 'ERR_OUT_OF_RANGE' });

  const doomed = new Pool({ filename: require.resolve('./fixtures/exits-on-load.js'), minThreads: 0, maxThreads: 1 });
  const outcomes = await Promise.allSettled([doomed.run(1), doomed.run(2)]);
  assert.deepStrictEqual(
    outcomes.map(({ reason }) => reason.code),
    ['ERR_POOL_WORKER_EXITED', 'ERR_POOL_WORKER_EXITED'],
  );

  const idle = new Pool({ filename: require.resolve('./fixtures/exits-on-load.js') });
  const alive = setTimeout(() => {}, 20_000);
  assert.match((await once(idle, 'error'))[0].message, /code 5/);
  clearTimeout(alive);
});
