'use strict';
const assert = require('node:assert');
const { execFileSync, spawn } = require('node:child_process');
const { once } = require('node:events');
const { run } = require('../support.js');

run(async () => {
  const env = { ...process.env, PORT: '0' };
  const server = spawn(process.execPath, [`${__dirname}/../../examples/login/server.js`], {
    env,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  process.on('exit', () => server.kill());
  const [url] = String(await once(server.stdout, 'data')).match(/http:\S+/);

  function curl(path, ...args) {
    const output = execFileSync('curl', ['-s', '--noproxy', '*', '-w', '%{http_code}', ...args, url + path], {
      encoding: 'utf8',
    });
    return [Number(output.slice(-3)), output.slice(0, -3)];
  }
  const post = (path, password, user = 'démo') => curl(path, '--json', JSON.stringify({ user, password }));

  assert.deepStrictEqual(post('/register', 'correct horse'), [201, '{"user":"démo"}']);
  assert.strictEqual(post('/register', 'another')[0], 409);
  assert.strictEqual(post('/login', 'wrong')[0], 401);
  assert.strictEqual(post('/login', 'correct horse', 'nobody')[0], 401);
  assert.strictEqual(post('/login', 42)[0], 400);
  assert.strictEqual(curl('/login', '--json', '{"user":')[0], 400);
  assert.strictEqual(curl('/me')[0], 401);
  assert.strictEqual(curl('/missing')[0], 404);
  const { token } = JSON.parse(post('/login', 'correct horse')[1]);
  assert.deepStrictEqual(curl('/me', '-H', `Authorization: Bearer ${token}`), [200, '{"user":"démo"}']);
  server.kill();
});
