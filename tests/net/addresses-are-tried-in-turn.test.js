'use strict';
const assert = require('node:assert');
const { once } = require('node:events');
const net = require('node:net');
const { run } = require('../support.js');
const { listen, readText } = require('./support.js');

const lookupOf =
  (...addresses) =>
  (host, options, callback) =>
    callback(
      null,
      addresses.map((address) => ({ address, family: 4 })),
    );

run(async () => {
  const { port } = await listen(net.createServer((socket) => socket.end('here')));
  const socket = net.connect({ port, host: 'name.test', lookup: lookupOf('127.0.0.2', '127.0.0.1') });
  assert.strictEqual(await readText(socket), 'here');
  assert.deepStrictEqual(socket.autoSelectFamilyAttemptedAddresses, [`127.0.0.2:${port}`, `127.0.0.1:${port}`]);

  const [error] = await once(net.connect({ port, host: 'name.test', lookup: lookupOf('127.0.0.2', '127.0.0.3') }), 'error');
  assert.deepStrictEqual([error.code, error.errors.length], ['ECONNREFUSED', 2]);
});
