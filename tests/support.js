// What the script tests share.
'use strict';
const assert = require('node:assert');

// Wraps a callback, and fails the test at exit unless it was called exactly `times` times.
function called(callback = () => {}, times = 1) {
  const origin = new Error();
  let count = 0;
  process.on('exit', (code) => {
    if (code === 0) assert.strictEqual(count, times, `called ${count} times, not ${times}\n${origin.stack}`);
  });
  return function (...args) {
    count++;
    return callback.apply(this, args);
  };
}

// Runs an async test, and fails it if it never settles.
function run(test) {
  test().then(called());
}

// A new folder, removed at exit.
function tempFolder() {
  const fs = require('node:fs');
  const folder = fs.realpathSync(fs.mkdtempSync(`${require('node:os').tmpdir()}/gyre-test-`));
  process.on('exit', () => fs.rmSync(folder, { recursive: true, force: true }));
  return folder;
}

// Runs this runtime to its end, and gives { status, signal, stdout, stderr }.
function runGyre(args, options) {
  return require('node:child_process').spawnSync(process.execPath, args, { encoding: 'utf8', ...options });
}

// A seeded source of numbers from 0 up to 1.
function seeded(seed) {
  return () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

module.exports = { called, run, runGyre, seeded, tempFolder };
