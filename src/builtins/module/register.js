// The hooks of module.register may await, and loading may not: they run on a thread of their own, while this one waits.
'use strict';
const process = require('process');
const { MessageChannel, Worker, receiveMessageOnPort } = require('worker_threads');
const { reviveFailure } = require('../worker_threads/failure.js');
const { BUILT_IN } = require('../worker_threads/settings.js');
const { importThrough } = require('../../modules/hooks/index.js');
const { optionValues } = require('../../runtime/settings.js');

const { port1: port, port2: farPort } = new MessageChannel();
const answered = new Int32Array(new SharedArrayBuffer(4));

new Worker(BUILT_IN, {
  script: { id: 'builtins/module/serve-hooks' },
  workerData: { port: farPort, answered },
  transferList: [farPort],
  // It must not preload what registered the hooks.
  env: { ...process.env, NODE_OPTIONS: '' },
  execArgv: optionValues('--conditions').map((name) => `--conditions=${name}`),
}).unref();

/** @param {string} step @param {unknown[]} args @param {unknown[]} [transferList] */
function ask(step, args, transferList) {
  port.postMessage({ step, args }, transferList);
  while (Atomics.exchange(answered, 0, 0) === 0) Atomics.wait(answered, 0, 0);
  const answer = receiveMessageOnPort(port).message;
  if ('exitCode' in answer) process.exit(answer.exitCode);
  if ('failure' in answer) throw reviveFailure(answer.failure);
  return answer.value;
}

/** @param {unknown} specifier @param {any} [parent] A URL, or the options. @param {any} [options] */
function register(specifier, parent, options) {
  const isOptions = typeof parent === 'object' && parent !== null && !('href' in parent);
  const { parentURL = isOptions ? undefined : parent, data, transferList } = (isOptions ? parent : options) ?? {};
  ask('register', [String(specifier), String(parentURL ?? 'data:'), data], transferList);
  importThrough({
    resolveImport: (...args) => ask('resolve', args),
    loadImport: (...args) => ask('load', args),
  });
}

module.exports = { register };
