// A worker, as its parent sees it.
'use strict';
const EventEmitter = require('events');
const { nextTick } = require('../../runtime/dispatch.js');
const { prepareForNext, threadFor } = require('./launch.js');
const { Line, transferListOf } = require('./line.js');
const { SHARE_ENV, settingsOf, variablesOf } = require('./settings.js');
const { STREAM_NAMES, inherited, isCaptured } = require('./thread.js');
const native = binding('threads');

/** @typedef {import('./line.js').Line} Line */

const errors = () => require('../../runtime/errors.js');

/** @param {string} reason What thread.c calls it. */
function failureOfThread(reason) {
  if (reason !== 'memory')
    return errors().codedError(Error, 'ERR_WORKER_INIT_FAILED', `Worker initialization failure: ${reason}`);
  return errors().codedError(
    Error,
    'ERR_WORKER_OUT_OF_MEMORY',
    'Worker terminated due to reaching memory limit: JS heap out of memory',
  );
}

/** @param {string} name */
const missing = (name) => Promise.reject(errors().notImplemented(`worker.${name}`));

const NO_DATA = { bytes: new Uint8Array(0), at: 0, attachments: undefined };

/** @param {any} options */
function packData({ workerData, transferList }) {
  const { environmentData } = inherited;
  if (workerData === undefined && environmentData === undefined && transferList === undefined) return NO_DATA;
  return require('../clone/pack.js').pack({ workerData, environmentData }, transferListOf(transferList));
}

class Worker extends EventEmitter {
  /** @type {object | undefined} Undefined once the thread has ended. */
  #thread;
  #settings;
  /** @type {Record<string, Line>} This side of the worker's lines, by their names. */
  #lines = {};
  /** @type {any[]} */
  #streams = [];

  /** @param {unknown} filename @param {any} options */
  constructor(filename, options = {}) {
    super();
    const threadId = native.nextId();
    // Output is relayed if it is asked for, or if this thread's own is.
    const captured = STREAM_NAMES.map((name, fd) => fd > 0 && (Boolean(options[name]) || isCaptured(fd)));
    this.#settings = { ...settingsOf(filename, options), threadId, captured };
    this.#start(options);
    this.#forwardMessages();
    for (const fd of [1, 2]) if (captured[fd]) this.#output(fd, !options[STREAM_NAMES[fd]]);
    this.performance = { eventLoopUtilization: this.#eventLoopUtilization.bind(this) };
    nextTick(() => require('process').emit('worker', this));
    require.loaded('builtins/diagnostics_channel/index')?.channel('worker_threads').publish({ worker: this });
  }

  /** @param {any} options */
  #start(options) {
    const thread = threadFor(this.#settings);
    /** @type {Record<string, Line>} */
    const theirs = { mailbox: Line.join(`thread ${this.#settings.threadId}`) };
    try {
      for (const name of ['parent', ...STREAM_NAMES.slice(options.stdin ? 0 : 1)])
        [this.#lines[name], theirs[name]] = Line.pair();
      const envChannel = options.env === SHARE_ENV ? require('./shared-env.js').channelFor(this.#settings.threadId) : undefined;
      if (envChannel) theirs.env = Line.join(envChannel, true);
      const env = variablesOf(options.env);
      const data = packData(options);
      const settings = {
        ...this.#settings,
        env,
        envChannel,
        hasData: data !== NO_DATA,
        lineNames: Object.keys(theirs).reverse(),
      };
      const attachments = [...(data.attachments ?? []), ...Object.values(theirs).map((line) => line.handle)];
      native.giveProgram(thread.handle, JSON.stringify(settings), data.bytes, data.at, attachments);
    } catch (error) {
      native.stop(thread.handle);
      for (const line of Object.values(theirs)) line.close();
      throw error;
    }
    this.#thread = thread.handle;
    thread.onNews = (code, failure) => (code === undefined ? this.emit('online') : this.#onEnded(code, failure));
    prepareForNext(this.#settings, thread);
  }

  #forwardMessages() {
    const line = this.#lines.parent;
    line.onMessage = (value) => this.emit('message', value);
    line.onError = (error) => this.emit('messageerror', error);
    /** @param {boolean} isListening */
    const whenFirstOrLast = (isListening) => (/** @type {unknown} */ type) => {
      if (type === 'message' && this.listenerCount('message') === 0) line.setListening(isListening);
    };
    this.on('newListener', whenFirstOrLast(true)).on('removeListener', whenFirstOrLast(false));
  }

  /** @param {number} fd @param {boolean} passesOn Whether it also goes to this thread's own stream. */
  #output(fd, passesOn) {
    if (this.#streams[fd] !== undefined) return this.#streams[fd];
    native.capture(this.#thread, fd);
    const stream = (this.#streams[fd] = require('./streams.js').readableOn(this.#lines[STREAM_NAMES[fd]], false));
    if (passesOn) stream.on('data', (/** @type {unknown} */ chunk) => require('process')[STREAM_NAMES[fd]].write(chunk));
    return stream;
  }

  /** @param {number} code @param {string} [reason] */
  #onEnded(code, reason) {
    const thread = this.#thread;
    const lines = Object.values(this.#lines);
    try {
      for (const line of lines) line.drain();
    } finally {
      for (const line of lines) line.close();
      this.#thread = undefined;
      // Each in a tick of its own, so that a listener which throws stops no later event.
      const parcel = native.takeError(thread);
      const thrown =
        parcel === undefined
          ? []
          : require('../clone/unpack.js')
              .unpack(parcel)
              .map((/** @type {any} */ one) => require('./failure.js').reviveFailure(one));
      for (const error of reason ? [failureOfThread(reason)] : thrown) nextTick(() => this.emit('error', error));
      nextTick(() => {
        this.emit('exit', code);
        this.removeAllListeners();
      });
    }
  }

  /** @param {unknown} value @param {unknown} [transfer] */
  postMessage(value, transfer) {
    if (this.#thread !== undefined) this.#lines.parent.post(value, transferListOf(transfer));
  }

  /** @returns {Promise<number | undefined>} The exit code. */
  terminate() {
    if (this.#thread === undefined) return Promise.resolve(undefined);
    this.ref();
    native.stop(this.#thread);
    return new Promise((resolve) => this.once('exit', resolve));
  }

  async [Symbol.asyncDispose]() {
    await this.terminate();
  }

  ref() {
    native.setReferenced(this.#thread, true);
    this.#lines.parent.setReferenced(true);
  }

  unref() {
    native.setReferenced(this.#thread, false);
    this.#lines.parent.setReferenced(false);
  }

  get threadId() {
    return this.#thread === undefined ? -1 : this.#settings.threadId;
  }
  get threadName() {
    return this.#thread === undefined ? null : this.#settings.threadName;
  }
  get resourceLimits() {
    return this.#thread === undefined ? {} : { ...this.#settings.resourceLimits };
  }
  get stdin() {
    const line = this.#lines.stdin;
    return line === undefined ? null : (this.#streams[0] ??= new (require('./streams.js').WritableOnLine)(line));
  }
  get stdout() {
    return this.#output(1, true);
  }
  get stderr() {
    return this.#output(2, true);
  }

  /** @param {any} [later] @param {any} [earlier] */
  #eventLoopUtilization(later, earlier) {
    if (!native.readLoopTimes(this.#thread)) return { idle: 0, active: 0, utilization: 0 };
    const now = { idle: native.slots[1], active: native.slots[0] - native.slots[1] };
    const [to, from] = earlier ? [later, earlier] : [now, later ?? { idle: 0, active: 0 }];
    const [idle, active] = [to.idle - from.idle, to.active - from.active];
    return { idle, active, utilization: active / (idle + active) };
  }

  /** @param {string} kind */
  async #ask(kind) {
    const answer = await require('./requests.js').ask(this.threadId, kind);
    if (answer === undefined) throw errors().codedError(Error, 'ERR_WORKER_NOT_RUNNING', 'Worker instance not running');
    return answer;
  }

  getHeapStatistics() {
    return this.#ask('heapStatistics');
  }

  /** @param {{ user: number, system: number }} [since] */
  cpuUsage(since) {
    if (since) {
      const { validateNumber, validateObject } = require('../../runtime/validate.js');
      validateObject(since, 'prev');
      for (const key of /** @type {const} */ (['user', 'system']))
        validateNumber(since[key], `prev.${key}`, 0, Number.MAX_SAFE_INTEGER);
    }
    return this.#ask('cpuUsage').then(({ user, system }) => ({
      user: user - (since?.user ?? 0),
      system: system - (since?.system ?? 0),
    }));
  }

  getHeapSnapshot() {
    return missing('getHeapSnapshot');
  }
  startCpuProfile() {
    return missing('startCpuProfile');
  }
  startHeapProfile() {
    return missing('startHeapProfile');
  }
}

module.exports = { Worker };
