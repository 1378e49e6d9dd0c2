'use strict';
const assert = require('node:assert');
const { once } = require('node:events');
const fs = require('node:fs');
const { setTimeout: sleep } = require('node:timers/promises');
const { Worker } = require('node:worker_threads');
const { Pool } = require('gyre:pool');
const { run } = require('../support.js');

function switches() {
  const statuses = fs.readdirSync('/proc/self/task').map((id) => fs.readFileSync(`/proc/self/task/${id}/status`, 'utf8'));
  return statuses.reduce((sum, status) => sum + Number(status.match(/^voluntary_ctxt_switches:\s+(\d+)/m)[1]), 0);
}

run(async () => {
  const source = `require('node:worker_threads').parentPort.postMessage(0);
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);`;
  const waiting = new Worker(source, { eval: true });
  await once(waiting, 'message');
  const pool = new Pool({ filename: require.resolve('./fixtures/tasks.js') });
  for (let a = 0; a < 100; a++) await pool.run({ a, b: 1 });
  await sleep(300);
  const [before, cpu] = [switches(), process.cpuUsage()];
  await sleep(500);
  const { user, system } = process.cpuUsage(cpu);
  assert(switches() - before < 100 && user + system < 100_000);
  await waiting.terminate();
});
