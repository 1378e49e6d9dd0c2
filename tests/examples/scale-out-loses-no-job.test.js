// timeout: 90
'use strict';
const assert = require('node:assert');
const { spawn } = require('node:child_process');
const { once } = require('node:events');
const { withRedis } = require('../acceptance/packages/services/servers.cjs');
const { run } = require('../support.js');

async function test({ port }) {
  const env = { ...process.env, PORT: '0', REDIS_HOST: '127.0.0.1', REDIS_PORT: port };
  const start = (name) =>
    spawn(process.execPath, [`${__dirname}/../../examples/scale-out/${name}.js`], {
      env,
      stdio: ['ignore', 'pipe', 'inherit'],
    });
  const [server, victim] = [start('server'), start('worker')];
  const url = String(await once(server.stdout, 'data')).trim();
  const passwords = ['correct horse', 'wrong', 'correct horse', 'also wrong'];
  const answers = Promise.all(passwords.map(async (body) => (await fetch(`${url}/login`, { method: 'POST', body })).status));

  const [, id] = String(await once(victim.stdout, 'data')).match(/job (\d+) started/);
  victim.kill('SIGKILL');
  const others = [start('worker'), start('worker')];
  let log = '';
  for (const { stdout } of others) stdout.on('data', (text) => (log += text));

  assert.deepStrictEqual(await answers, [200, 401, 200, 401]);
  const endings = await Promise.all([server, ...others].map((child) => (child.kill(), once(child, 'close'))));
  assert.match(log, new RegExp(`job ${id} started`));
  for (const ending of endings) assert.deepStrictEqual(ending, [0, null]);
}

run(() => withRedis(test));
