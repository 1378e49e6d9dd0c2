'use strict';
const assert = require('node:assert');
const { execFileSync } = require('node:child_process');

const { header, sharedObjects } = process.report.getReport();
assert.strictEqual(
  `glibc ${header.glibcVersionRuntime}\n`,
  execFileSync('getconf', ['GNU_LIBC_VERSION'], { encoding: 'utf8' }),
);
assert.ok(sharedObjects.some((file) => file.endsWith('/libc.so.6')));
