// ChildProcess, spawn and fork.
'use strict';
const EventEmitter = require('events');
const process = require('process');
const { nextTick } = require('../../runtime/dispatch.js');
const { validateAbortSignal, validateArray, validateObject, validateOneOf } = require('../../runtime/validate.js');
const {
  checkText,
  describeOutcome,
  isGiven,
  launchArguments,
  launchError,
  limitsOf,
  signalNumber,
  toCommand,
} = require('./command.js');
const { listStdio, stdioSources } = require('./stdio.js');
const native = binding('child');

const errors = () => require('../../runtime/errors.js');

/** These are reported by an 'error' event. The rest are mistakes in the call, and are thrown. */
const RUN_TIME_ERRORS = ['EACCES', 'EAGAIN', 'EMFILE', 'ENFILE', 'ENOENT'];

/** Marks a stream that another process reads, so that this one must not. */
const LENT = Symbol('lent');

/** @this {any} */
function ChildProcess() {
  EventEmitter.call(this);
  Object.assign(this, {
    _closesNeeded: 1,
    _closesGot: 0,
    connected: false,
    signalCode: null,
    exitCode: null,
    killed: false,
    spawnfile: null,
    _handle: null,
  });
  require.loaded('builtins/diagnostics_channel/index')?.channel('child_process').publish({ process: this });
}
Object.setPrototypeOf(ChildProcess, EventEmitter);
Object.setPrototypeOf(ChildProcess.prototype, EventEmitter.prototype);

/** 'close' follows the exit, and the end of each output and of the channel. @param {any} child */
function countClose(child) {
  if (++child._closesGot === child._closesNeeded) child.emit('close', child.exitCode, child.signalCode);
}

/** @param {any} child @param {() => void} announce */
function finish(child, announce) {
  child._handle = null;
  child.stdin?.destroy();
  announce();
  // Output that no one reads would otherwise hold back 'close' for ever.
  nextTick(() => {
    for (const stream of child.stdio) if (stream?.readable && !stream[LENT]) stream.resume();
  });
  countClose(child);
}

/** @param {any} child @param {any} entry What the program asked for. @param {number} fd In the child. @param {number} ourEnd */
function connectStdio(child, entry, fd, ourEnd) {
  if (fd === 0 && entry._handle?.readStop && entry.pause) {
    entry[LENT] = true;
    entry.pause()._handle.readStop();
    entry._readableState.reading = false;
  }
  if (ourEnd < 0 || entry === 'ipc') return null;
  const socket = new (require('net').Socket)({ fd: ourEnd, readable: fd > 0 });
  if (fd > 0) {
    child._closesNeeded++;
    socket.once('close', () => countClose(child));
  }
  return socket;
}

/** @param {any} child @param {number} fd @param {string} serialization */
function connectChannel(child, fd, serialization) {
  child._closesNeeded++;
  require('./channel.js').attachChannel(child, fd, serialization, () => countClose(child));
}

Object.assign(ChildProcess.prototype, {
  /** @this {any} @param {Record<string, any>} command As toCommand gives it. */
  spawn(command) {
    validateObject(command, 'options');
    const entries = listStdio(command.stdio || 'pipe');
    const sources = stdioSources(entries, false);
    const channelFd = entries.indexOf('ipc');
    validateOneOf(command.serialization, 'options.serialization', [undefined, 'json', 'advanced']);
    const { serialization = 'json', envPairs = [] } = command;
    validateArray(envPairs, 'options.envPairs');
    checkText(command.file, 'options.file');
    if (command.args !== undefined) validateArray(command.args, 'options.args');
    if (channelFd >= 0) {
      const others = envPairs.filter((/** @type {string} */ pair) => !pair.startsWith('NODE_CHANNEL_'));
      command = {
        ...command,
        envPairs: [...others, `NODE_CHANNEL_FD=${channelFd}`, `NODE_CHANNEL_SERIALIZATION_MODE=${serialization}`],
      };
    }
    this.spawnfile = command.file;
    this.spawnargs = command.args ?? [];

    const started = native.start(...launchArguments(command, sources), (/** @type {number} */ outcome) => {
      [this.exitCode, this.signalCode] = describeOutcome(outcome);
      finish(this, () => this.emit('exit', this.exitCode, this.signalCode));
    });
    if (typeof started !== 'number') {
      this._handle = started;
      this.pid = native.slots[0];
      nextTick(() => this.emit('spawn'));
    } else {
      const [code] = errors().describeErrno(started);
      if (!RUN_TIME_ERRORS.includes(code) || code.endsWith('FILE')) {
        for (const fd of sources) if (fd >= 0) binding('fs').close(fd);
        sources.fill(-1);
      }
      if (!RUN_TIME_ERRORS.includes(code)) throw errors().syscallError(started, 'spawn');
      const error = launchError(started, 'spawn', command);
      nextTick(() => {
        this.exitCode = started;
        finish(this, () => this.emit('error', error));
      });
    }

    const streams = entries.map((entry, fd) => connectStdio(this, entry, fd, sources[fd]));
    [this.stdin, this.stdout, this.stderr] = streams;
    this.stdio = streams;
    if (sources[channelFd] >= 0) connectChannel(this, sources[channelFd], serialization);
    return typeof started === 'number' ? started : 0;
  },

  /** @this {any} @param {string | number} signal */
  kill(signal = 'SIGTERM') {
    const status = native.kill(this._handle, signal === 0 ? 0 : signalNumber(signal));
    if (status === 0) this.killed = true;
    else if (this._handle) this.emit('error', errors().syscallError(status, 'kill'));
    return status === 0;
  },

  /** @this {any} */
  ref() {
    native.setReferenced(this._handle, true);
  },

  /** @this {any} */
  unref() {
    native.setReferenced(this._handle, false);
  },

  /** @this {any} */
  [Symbol.dispose]() {
    if (!this.killed) this.kill();
  },
});

/** @param {string} file @param {unknown} [args] @param {unknown} [options] */
function spawn(file, args, options) {
  const command = toCommand(file, args, options);
  const { timeout, killSignal } = limitsOf({ ...command, maxBuffer: undefined });
  const { signal } = command;
  validateAbortSignal(signal, 'options.signal');
  const child = new /** @type {any} */ (ChildProcess)();
  child.spawn(command);
  if (child.pid === undefined) return child;

  if (timeout > 0) {
    const timer = require('timers').setTimeout(() => child.kill(killSignal), timeout);
    child.once('exit', () => timer.close());
  }
  const abort = () =>
    child.kill(killSignal) && child.emit('error', new (errors().AbortError)(undefined, { cause: signal.reason }));
  if (signal?.aborted) nextTick(abort);
  else if (signal) child.once('exit', EventEmitter.addAbortListener(signal, abort)[Symbol.dispose]);
  return child;
}

/** @param {string[]} execArgv @returns Those that a child can inherit: it must run its own script, not this program's -e. */
function inheritable(execArgv) {
  const at = execArgv.findIndex((arg) => /^(-e|-p|-pe|--eval|--print)$/.test(arg));
  const rest = at < 0 ? execArgv : execArgv.toSpliced(at, 2);
  return rest.filter((arg) => !/^--(eval|print)=/.test(arg));
}

/** @param {unknown} modulePath @param {any} [args] @param {any} [options] */
function fork(modulePath, args, options) {
  const script = `${errors().toPath(modulePath, 'modulePath')}`;
  if (isGiven(args) && typeof args === 'object' && !Array.isArray(args)) [args, options] = [[], args];
  if (isGiven(args)) validateArray(args, 'args');
  if (isGiven(options)) validateObject(options, 'options');
  const settings = { __proto__: null, ...options, shell: false };
  const { execPath, execArgv, silent, stdio = silent ? 'pipe' : 'inherit' } = settings;
  if (execPath) checkText(execPath, 'options.execPath');
  settings.stdio = Array.isArray(stdio) ? stdio : [...listStdio(stdio ?? 'inherit'), 'ipc'];
  if (!settings.stdio.includes('ipc')) {
    const message = "Forked processes must have an IPC channel, missing value 'ipc' in options.stdio";
    throw errors().codedError(Error, 'ERR_CHILD_PROCESS_IPC_REQUIRED', message);
  }
  const flags = execArgv && execArgv !== process.execArgv ? execArgv : inheritable(process.execArgv);
  return spawn(execPath || process.execPath, [...flags, script, ...(args ?? [])], settings);
}

module.exports = { ChildProcess, fork, spawn };
