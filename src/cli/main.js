// Starts the program that the command line, or a worker's parent, names.
'use strict';
require('../builtins/globals.js');
const { hasOption, optionValues, settings } = require('../runtime/settings.js');
const { Module, moduleAt, requireFor } = require('../modules/commonjs.js');
const { absolutePath } = binding('resolve');
const { getVariable } = binding('runtime');

if (settings.threadId) require('../builtins/worker_threads/thread.js');

const code = optionValues('--eval').at(-1);
const [first, ...rest] = settings.args;
const file = code === undefined && first !== '-' ? first : undefined;
if (file !== undefined) settings.args = [absolutePath(file), ...rest];

if (settings.options.length > 0) require('./apply-options.js');
if (!settings.threadId && getVariable('NODE_CHANNEL_FD'))
  require('builtins/child_process/channel').connectToParent(require('process'));
if (!settings.threadId && getVariable('NODE_UNIQUE_ID')) require('cluster');
for (const request of optionValues('--require')) requireFor(moduleAt(absolutePath('[preload]')))(request);

function start() {
  if (settings.script) require(settings.script.id);
  else if (hasOption('--test')) require('./test.js').runTests(first === undefined ? [] : [first, ...rest]);
  else if (hasOption('--check')) require('./check.js').checkSyntax(file);
  else if (file === undefined) require('./inline.js').runInline(code);
  else Module.runMain(settings.args[0]);
}

if (hasOption('--import')) require('../modules/esm/index.js').importFirst(optionValues('--import'), start);
else start();
