'use strict';
const assert = require('node:assert');
const { spawn } = require('node:child_process');
const { once } = require('node:events');
const http = require('node:http');
const { text } = require('node:stream/consumers');
const { run } = require('../support.js');

run(async () => {
  const env = { ...process.env, PORT: '0' };
  const primary = spawn(process.execPath, [`${__dirname}/../../examples/draining-cluster.js`], { env });
  const exited = once(primary, 'exit');
  const url = String(await once(primary.stdout, 'data')).trim();
  const [response] = await once(http.get(url, { agent: false }), 'response');
  primary.kill('SIGTERM');
  assert.strictEqual(await text(response), 'working\ndone\n');
  assert.deepStrictEqual(await exited, [0, null]);
});
