'use strict';
const assert = require('node:assert');
const { Pool } = require('gyre:pool');
const { run } = require('../support.js');

const filename = require.resolve('./fixtures/tasks.js');

const random = require('../support.js').seeded(5);

run(async () => {
  const pool = new Pool({ filename, maxThreads: 3, concurrentTasksPerWorker: 2 });
  async function submit(id) {
    const draw = random();
    const options = { name: 'echo' };
    if (draw < 0.05) options.signal = AbortSignal.timeout(Math.floor(random() * 5));
    if (draw > 0.99) return assert.rejects(pool.run(1, { name: draw > 0.995 ? 'exit' : 'spin', timeout: 5 }));
    // It may share a worker with a task that ends it.
    const outcome = await pool.run(id, options).catch((error) => error.code);
    return assert([id, 'ABORT_ERR', 'ERR_POOL_WORKER_EXITED'].includes(outcome), `task ${id} gave ${outcome}`);
  }
  for (let batch = 0; batch < 20; batch++) await Promise.all(Array.from({ length: 50 }, (_, i) => submit(batch * 50 + i)));
  await pool.close();
});
