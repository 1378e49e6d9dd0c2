// timeout: 60
'use strict';
const assert = require('node:assert');
const { once } = require('node:events');
const net = require('node:net');
const { run, runGyre } = require('../support.js');
const { fixture, start } = require('./support.js');

run(async () => {
  const spare = net.createServer().listen(0, '127.0.0.1');
  await once(spare, 'listening');
  const { port } = spare.address();
  assert.match(runGyre([`--metrics=${port}`, '-e', '']).stderr, /Address already in use/);
  await once(spare.close(), 'close');

  const stuck = start(['--warn-blocked=100', `--metrics=${port}`, fixture('stuck.cjs')]);
  await stuck.until('stderr', /loop blocked \d+ ms at stuck\.cjs:3\n/);
  const metrics = await (await fetch(`http://127.0.0.1:${port}/metrics`)).text();
  assert.ok(metrics.match(/^gyre_loop_blocked_seconds (.*)/m)[1] >= 0.1);
  assert.match(metrics, /^gyre_pool_queued_jobs\{lane="cpu"\} 0$/m);
  assert.strictEqual((await fetch(`http://127.0.0.1:${port}/other`)).status, 404);
  stuck.kill('SIGKILL');

  const server = `
    const server = require('http').createServer((request, response) => response.end(require('child_process').execSync('sleep 0.25')));
    server.listen(0, '127.0.0.1', async () => {
      for (let i = 0; i < 4; i++) await fetch('http://127.0.0.1:' + server.address().port + '/login?token=secret', { method: 'POST' });
      server.close();
      new (require('worker_threads').Worker)("require('child_process').execSync('sleep 0.25')", { eval: true });
    });`;
  const lines = runGyre(['--warn-blocked=100', '-e', server])
    .stderr.split('\n')
    .filter((line) => line.includes('execSync'));
  assert.deepStrictEqual(
    lines.map((line) => line.replace(/\d+ ms/g, 'N ms')),
    [
      'loop blocked N ms in execSync at [eval]:2, during POST /login',
      'loop blocked N ms in execSync at [worker eval]:1, in a worker',
      'loop blocked 3 more times in execSync at [eval]:2: N ms in all, N ms at worst',
    ],
  );
});
