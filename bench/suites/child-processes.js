'use strict';
const { execFile, fork, spawn, spawnSync } = require('node:child_process');
const { once } = require('node:events');
const path = require('node:path');
const { promisify } = require('node:util');

function spawnMany() {
  for (let i = 0; i < 200; i++) spawnSync('true');
}

const withEcho = (run) => ({
  async setup() {
    const child = fork(path.join(__dirname, '../programs/echo-messages.js'));
    await once(child, 'message');
    return child;
  },
  run,
  teardown: (child) => child.disconnect(),
});

const roundTrips = (count, message) =>
  withEcho(async (child) => {
    for (let i = 0; i < count; i++) {
      child.send(message);
      await once(child, 'message');
    }
  });

module.exports = {
  'spawnSync, 200 times': spawnMany,
  'spawnSync beside 512 MB in use, 200 times': { setup: () => Buffer.alloc(2 ** 29, 1), run: spawnMany },
  async 'execFile, 200 in turn'() {
    for (let i = 0; i < 200; i++) await promisify(execFile)('echo', ['hello']);
  },
  '256 MB from a child': () => once(spawn('head', ['-c', '256M', '/dev/zero']).stdout.resume(), 'close'),
  'IPC round trips of a small message, 10,000': roundTrips(10_000, { id: 1, text: 'hello' }),
  'IPC round trips of 10 MB, 5': roundTrips(5, { text: 'x'.repeat(10e6) }),
};
