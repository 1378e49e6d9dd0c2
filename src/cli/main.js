// Starts the program that the command line names.
'use strict';
require('../builtins/globals.js');
const { hasOption, optionValues, settings } = require('../runtime/settings.js');
const { Module, moduleAt, requireFor } = require('../modules/commonjs.js');
const { absolutePath } = binding('resolve');
const { getVariable } = binding('runtime');

const code = optionValues('--eval').at(-1);
const [first, ...rest] = settings.args;
const file = code === undefined && first !== '-' ? first : undefined;
if (file !== undefined) settings.args = [absolutePath(file), ...rest];

if (hasOption('--expose-gc')) Object.assign(globalThis, { gc: binding('heap').collect });
if (hasOption('--title')) require('process').title = optionValues('--title').at(-1);
if (getVariable('NODE_CHANNEL_FD')) require('builtins/child_process/channel').connectToParent(require('process'));
if (getVariable('NODE_UNIQUE_ID')) require('cluster');
for (const request of optionValues('--require')) requireFor(moduleAt(absolutePath('[preload]')))(request);

const start = () => (file === undefined ? require('./inline.js').runInline(code) : Module.runMain(settings.args[0]));
if (hasOption('--import')) require('../modules/esm/index.js').importFirst(optionValues('--import'), start);
else start();
