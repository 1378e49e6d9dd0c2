// --test: runs the test files that the arguments name, or those under the working folder.
'use strict';
const process = require('process');
const { openReporters } = require('../builtins/test/output.js');
const { checkOptions, findTestFiles, runFiles } = require('../builtins/test/run.js');
const { optionValues } = require('../runtime/settings.js');

/** @param {string[]} patterns */
async function runTests(patterns) {
  const cwd = process.cwd();
  const files = findTestFiles(patterns, cwd);
  if (files.length === 0 && patterns.length > 0) {
    process._rawDebug(`Could not find '${patterns.join(', ')}'`);
    process.exit(1);
  }
  const [index, total] = optionValues('--test-shard').at(-1)?.split('/').map(Number) ?? [];
  const concurrency = Number(optionValues('--test-concurrency').at(-1)) || true;
  const options = { cwd, concurrency, shard: index === undefined ? undefined : { index, total } };
  checkOptions(options);
  if (!(await runFiles(files, options, openReporters()))) process.exitCode = 1;
}

module.exports = { runTests };
