'use strict';
const EventEmitter = require('events');
const { nextTick, state } = require('../../runtime/dispatch.js');
const { defineLazy, defineLazyParts } = require('../../runtime/lazy.js');
const life = require('../../runtime/life.js');
const { hasOption, settings } = require('../../runtime/settings.js');
const native = binding('process');
const runtime = binding('runtime');
const { slots } = native;

// The release of Node that gyre follows, and its numbers for addons.
const NODE_VERSIONS = { node: '26.15.1', modules: '147', napi: '10' };

const sourceMaps = () => require('../../modules/source-maps.js');
const errors = () => require('../../runtime/errors.js');
const validate = () => require('../../runtime/validate.js');

/** @type {any} */
const Process = function process() {};
Object.setPrototypeOf(Process.prototype, EventEmitter.prototype);
const process = (module.exports = new Process());
EventEmitter.call(process);

/** @param {[number, number]} [since] */
function hrtime(since) {
  if (since !== undefined) {
    validate().validateArray(since, 'time');
    if (since.length !== 2) throw errors().outOfRange('time', '2', /** @type {number[]} */ (since).length);
  }
  const [fromSeconds, fromNanoseconds] = since ?? [0, 0];
  native.readClock();
  const borrow = slots[1] < fromNanoseconds ? 1 : 0;
  return [slots[0] - fromSeconds - borrow, slots[1] - fromNanoseconds + borrow * 1e9];
}
hrtime.bigint = () => native.readClockBigInt();

/** @type {number | undefined} */
let exitCode;

/** @param {any} code */
function setExitCode(code) {
  const number = typeof code === 'string' && code !== '' && !Number.isNaN(Number(code)) ? Number(code) : code;
  if (number !== undefined && number !== null && !Number.isSafeInteger(number)) validate().validateInteger(number, 'code');
  exitCode = number ?? undefined;
}

function emitExit() {
  if (process._exiting) return;
  process._exiting = true;
  state.dropsTicks = true;
  process.emit('exit', exitCode ?? 0);
}

/** @param {unknown} [code] */
function exit(code) {
  if (code !== undefined) setExitCode(code);
  emitExit();
  process.reallyExit(exitCode ?? 0);
}

life.beforeExit = () => process.emit('beforeExit', exitCode ?? 0);
life.exit = emitExit;
life.exitCode = () => (exitCode ?? 0) | 0;

/** @param {'ref' | 'unref'} name @returns {(handle: any) => void} */
const forwardTo = (name) => (handle) => (handle?.[Symbol.for(`nodejs.${name}`)] ?? handle?.[name])?.call(handle);

Object.assign(process, {
  version: `v${NODE_VERSIONS.node}`,
  arch: native.architecture(),
  platform: 'linux',
  release: { name: 'node' },
  pid: native.pid(false),
  argv: [settings.execPath, ...settings.args],
  argv0: settings.argv0,
  execArgv: [...settings.execArgv],
  execPath: settings.execPath,
  _exiting: false,
  nextTick,
  hrtime,
  exit,
  reallyExit: (/** @type {number} */ code) => life.end(code | 0),
  abort: () => native.abort(),
  uptime: () => runtime.now() / 1000,
  cwd: () => native.cwd(),
  chdir: (/** @type {string} */ directory) => native.chdir(directory),
  umask: (/** @type {unknown} */ mask) => native.umask(mask === undefined ? mask : validate().parseMode(mask, 'mask')),
  _kill: (/** @type {number} */ pid, /** @type {number} */ signal) => native.kill(pid | 0, signal),
  _rawDebug: (/** @type {unknown[]} */ ...args) => void runtime.writeAll(2, `${require('util').format(...args)}\n`),
  ref: forwardTo('ref'),
  unref: forwardTo('unref'),
  openStdin: () => process.stdin.resume(),
  dlopen: (/** @type {unknown[]} */ ...args) => require('builtins/napi/index').dlopen(...args),
  /** @param {string} id */
  getBuiltinModule(id) {
    validate().validateString(id, 'id');
    const name = require('../../modules/builtin-names.js').builtinName(id);
    return name && require(name);
  },
});

Object.defineProperties(process, {
  [Symbol.toStringTag]: { value: 'process', writable: true },
  exitCode: { enumerable: true, get: () => exitCode, set: setExitCode },
  sourceMapsEnabled: { enumerable: true, configurable: true, get: () => sourceMaps().getSourceMapsSupport().enabled },
  ppid: { enumerable: true, configurable: true, get: () => native.pid(true) },
  title: {
    enumerable: true,
    configurable: true,
    get: () => native.getTitle(),
    set(title) {
      native.setTitle(String(title));
    },
  },
});

defineLazy(process, 'env', () => require('./env.js').threadEnv().env);
defineLazy(process, 'versions', () => ({ ...NODE_VERSIONS, ...native.versions() }));
defineLazy(process, 'setSourceMapsEnabled', () => sourceMaps().setSourceMapsEnabled);
defineLazy(process, 'mainModule', () => require('../../modules/commonjs.js').main.module);
for (const name of ['stdin', 'stdout', 'stderr'])
  defineLazy(process, name, () => /** @type {any} */ (require('builtins/stream/stdio'))[name]());

defineLazyParts(process, 'builtins/process', {
  credentials: 'getuid geteuid getgid getegid getgroups setuid seteuid setgid setegid setgroups initgroups',
  features: 'features config allowedNodeEnvironmentFlags loadEnvFile binding execve report finalization',
  signals: 'kill',
  uncaught: '_fatalException setUncaughtExceptionCaptureCallback hasUncaughtExceptionCaptureCallback',
  usage:
    'cpuUsage threadCpuUsage memoryUsage resourceUsage availableMemory constrainedMemory getActiveResourcesInfo ' +
    '_getActiveHandles _getActiveRequests',
  warnings: 'emitWarning',
});

for (const name of ['no', 'throw', 'trace']) if (hasOption(`--${name}-deprecation`)) process[`${name}Deprecation`] = true;
if (!hasOption('--no-warnings') && runtime.getVariable('NODE_NO_WARNINGS') !== '1') {
  process.on('warning', (/** @type {unknown} */ warning) => require('./warnings.js').printWarning(warning));
}

/** @param {unknown} event @returns {event is string} */
const isSignal = (event) => typeof event === 'string' && event.startsWith('SIG') && !settings.threadId;
process.on('removeListener', (/** @type {unknown} */ event) => isSignal(event) && require('./signals.js').unwatchSignal(event));
process.on('newListener', (/** @type {unknown} */ event) => isSignal(event) && require('./signals.js').watchSignal(event));

if (settings.threadId) require('../worker_threads/process.js').confineToWorker(process);
