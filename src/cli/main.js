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

const wantsRepl = () => hasOption('--interactive') || (code === undefined && first === undefined && require('tty').isatty(0));

function start() {
  if (settings.script) require(settings.script.id);
  else if (hasOption('--check')) require('./check.js').checkSyntax(file);
  else if (file !== undefined) Module.runMain(settings.args[0]);
  else if (!wantsRepl()) require('./inline.js').runInline(code);
  else require('./interactive.js').startRepl(code);
}

function runHere() {
  if (file !== undefined) settings.args = [absolutePath(file), ...rest];
  if (settings.options.length > 0) require('./apply-options.js');
  if (!settings.threadId && getVariable('NODE_CHANNEL_FD'))
    require('builtins/child_process/channel').connectToParent(require('process'));
  if (!settings.threadId && getVariable('NODE_UNIQUE_ID')) require('cluster');
  for (const request of optionValues('--require')) requireFor(moduleAt(absolutePath('[preload]')))(request);
  if (hasOption('--import')) require('../modules/esm/index.js').importFirst(optionValues('--import'), start);
  else start();
}

if (settings.threadId || settings.options.length === 0) runHere();
else if (hasOption('--watch') || hasOption('--watch-path')) require('./watch.js');
else if (hasOption('--test')) require('./test.js').runTests(settings.args);
else runHere();
