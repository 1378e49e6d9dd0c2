// The program of the thread that runs module.register's hooks.
'use strict';
const process = require('process');
const { port, answered } = require('worker_threads').workerData;
const { describeFailure } = require('../worker_threads/failure.js');
const { importDynamically } = require('../../modules/esm/dynamic.js');
const { chainOf } = require('../../modules/hooks/chain.js');
const { loadImport, resolveImport } = require('../../modules/hooks/defaults.js');

const EXIT_UNSETTLED = 13;

/** @type {Record<string, any>[]} */
const hooks = [];

/** @type {Record<string, (subject: string, context: any, data?: unknown) => Promise<unknown>>} */
const steps = {
  register: (specifier, parentURL, data) =>
    importDynamically(specifier, undefined, parentURL).then((/** @type {any} */ module) => {
      hooks.push(module);
      return Promise.resolve(module.initialize?.(data)).then(() => {});
    }),
  resolve: (specifier, context) => chainOf(hooks, 'resolve', resolveImport, true)(specifier, context),
  load: (url, context) => chainOf(hooks, 'load', loadImport, true)(url, context),
};

/** @param {object} answer */
function reply(answer) {
  port.postMessage(answer);
  port.ref();
  Atomics.store(answered, 0, 1);
  Atomics.notify(answered, 0);
}

port.on('message', (/** @type {{ step: string, args: [string, any] }} */ { step, args }) => {
  // A hook that never settles then ends this thread, and with it the program, instead of hanging both.
  port.unref();
  Promise.try(steps[step], ...args)
    .then((value) => reply({ value }))
    .catch((error) => reply({ failure: describeFailure(error) }));
});
process.on('beforeExit', () => process.exit(EXIT_UNSETTLED));
process.on('uncaughtExceptionMonitor', (/** @type {unknown} */ error) => process._rawDebug(error));
process.on('exit', (/** @type {number} */ exitCode) => reply({ exitCode }));
