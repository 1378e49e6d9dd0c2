'use strict';
const assert = require('node:assert');
const { setTimeout: sleep } = require('node:timers/promises');
const { Pool } = require('gyre:pool');
const { run } = require('../support.js');

const filename = require.resolve('./fixtures/tasks.js');

run(async () => {
  const pool = new Pool({ filename, maxThreads: 1 });
  const whoRuns = async () => (await pool.run(null, { name: 'who' })).threadId;

  // Each ends the worker, while another task waits behind it.
  async function loses(task, expected) {
    const before = await whoRuns();
    const [lost, queued] = [task(), whoRuns()];
    await assert.rejects(lost, expected);
    assert.notStrictEqual(await queued, before);
  }
  await loses(() => pool.run(null, { name: 'spin', timeout: 30 }), { code: 'ERR_POOL_TIMEOUT' });
  await loses(() => pool.run(3, { name: 'exit' }), { code: 'ERR_POOL_WORKER_EXITED' });
  await loses(() => pool.run(null, { name: 'crashLater' }), { name: 'TypeError', message: 'uncaught' });
  await loses(
    async () => {
      const [controller, started] = [new AbortController(), new Int32Array(new SharedArrayBuffer(4))];
      const task = pool.run(started, { name: 'spin', signal: controller.signal });
      while (!Atomics.load(started, 0)) await sleep(1);
      controller.abort('enough');
      return task;
    },
    { name: 'AbortError', cause: 'enough' },
  );

  // A task that is only waiting costs no worker when it is aborted, and its timeout has not started.
  const before = await whoRuns();
  const controller = new AbortController();
  const slow = pool.run(600, { name: 'sleep' });
  const aborted = pool.run(null, { signal: controller.signal });
  const patient = pool.run(1, { name: 'echo', timeout: 500 });
  controller.abort();
  await assert.rejects(aborted, { name: 'AbortError' });
  await assert.rejects(pool.run(null, { signal: controller.signal }), { name: 'AbortError' });
  assert.deepStrictEqual(await Promise.all([slow, patient]), [before, 1]);
});
