// timeout: 60
'use strict';
const assert = require('node:assert');
const { setTimeout: sleep } = require('node:timers/promises');
const { run, runGyre } = require('../support.js');
const { examine, fixture } = require('./support.js');

run(async () => {
  const crash = "setTimeout(() => { require('child_process').execSync('sleep 0.3'); throw new Error('planned'); }, 5)";
  const crashed = await examine(['-e', crash]);
  assert.deepStrictEqual([crashed.code, crashed.report.findings[0].kind], [1, 'sync-call']);

  const stuck = await examine(['--fail-on-findings', fixture('stuck.cjs')], async (child) => {
    await child.until('stdout', /stuck/);
    await sleep(1500);
    child.kill('SIGINT');
  });
  assert.deepStrictEqual([stuck.code, stuck.report.findings[0].kind, stuck.report.findings[0].line], [1, 'cpu', 3]);

  const idle = await examine(['--fail-on-findings', '-e', "console.log('up'); setInterval(() => {}, 1000)"], async (child) => {
    await child.until('stdout', /up/);
    child.kill('SIGTERM');
  });
  assert.deepStrictEqual([idle.code, idle.report.findings], [0, []]);

  // A pause that the system imposes, here in the midst of well-chunked work, is no finding.
  const chunked =
    "console.log('up'); const end = Date.now() + 2000; (function go() { for (const e = Date.now() + 3; Date.now() < e; ); if (Date.now() < end) setImmediate(go); })()";
  const paused = await examine(['-e', chunked], async (child) => {
    await child.until('stdout', /up/);
    for (let i = 0; i < 3; i++) {
      await sleep(150);
      child.kill('SIGSTOP');
      await sleep(300);
      child.kill('SIGCONT');
    }
  });
  assert.deepStrictEqual(paused.report.findings, []);

  const refused = runGyre(['doctor', '--out=/no/such/page.html', '-p', '"ran"']);
  assert.deepStrictEqual([refused.status, refused.stdout], [9, '']);
  assert.match(refused.stderr, /page\.html: No such file/);
});
