'use strict';
const assert = require('node:assert');
const { once } = require('node:events');
const fs = require('node:fs');
const net = require('node:net');
const { run, tempFolder } = require('../support.js');
const { readText } = require('./support.js');

run(async () => {
  const folder = tempFolder();
  for (const path of [`${folder}/socket`, `\0${folder}`]) {
    const server = net.createServer((socket) => socket.end('hello')).listen(path);
    assert.strictEqual(await readText(net.connect(path)), 'hello');
    await once(server.close(), 'close');
  }
  assert.deepStrictEqual(fs.readdirSync(folder), []);
  const [error] = await once(net.createServer().listen(`${folder}/${'x'.repeat(200)}`), 'error');
  assert.strictEqual(error.code, 'EINVAL');
});
