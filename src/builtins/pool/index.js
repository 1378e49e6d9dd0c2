// gyre:pool. The queue, the timeouts and the histograms are in C; this settles promises and decides how many threads there are.
'use strict';
const EventEmitter = require('events');
const { AbortError, codedError, missingArgs } = require('../../runtime/errors.js');
const { settings } = require('../../runtime/settings.js');
const { unpack } = require('../clone/unpack.js');
const { Crew } = require('./crew.js');
const { checkRunOptions, optionsOf, toFilename } = require('./options.js');
const { kTransferable, kValue, move, needsAddress, packMovable } = require('./task.js');
const native = binding('pool');
const { now } = binding('runtime');
const { RUN_TIME, TASK_FULFILLED, TASK_REJECTED, WAIT_TIME } = native.constants;

const PERCENTILES = [0.001, 0.01, 0.1, 1, 2.5, 10, 25, 50, 75, 90, 97.5, 99, 99.9, 99.99, 99.999];
const NO_OPTIONS = {};

/** @param {string} code @param {string} message */
const poolError = (code, message) => codedError(Error, `ERR_POOL_${code}`, message);

/** @param {any} signal */
const abortErrorOf = (signal) => new AbortError(undefined, { cause: signal.reason });

/** @param {any} signal An AbortSignal, or an emitter of 'abort'. @param {() => void} listener @returns {() => void} */
function listenForAbort(signal, listener) {
  if ('aborted' in signal) return EventEmitter.addAbortListener(signal, listener)[Symbol.dispose];
  signal.once('abort', listener);
  return () => signal.removeListener('abort', listener);
}

/** @typedef {PromiseWithResolvers<unknown> & { stopListening?: () => void }} Task */

class Pool extends EventEmitter {
  /** @type {object | undefined} Undefined once the pool is destroyed. */
  #handle;
  #times;
  #crew;
  /** @type {(Task | undefined)[]} By id. */
  #tasks = [];
  /** @type {number[]} */
  #freeIds = [];
  #unsettled = 0;
  #capacity;
  #startedAt = now();
  /** @type {Promise<void> | undefined} */
  #closed;
  /** @type {(() => void) | undefined} */
  #onEmpty;

  /** @param {object} options */
  constructor(options = {}) {
    super();
    this.options = optionsOf(options);
    const { minThreads, maxThreads, concurrentTasksPerWorker, idleTimeout } = this.options;
    this.#capacity = maxThreads * concurrentTasksPerWorker;
    let number;
    [this.#handle, number, this.#times] = native.open(concurrentTasksPerWorker, this.#onOutcome.bind(this));
    this.#crew = new Crew(this.options, number, {
      findIdle: () => native.retireIdle(this.#handle, idleTimeout),
      onEnded: this.#onWorkerEnded.bind(this),
      onMessage: (message) => this.emit('message', message),
    });
    this.#crew.growTo(minThreads);
  }

  /** @param {unknown} task @param {any} [options] @returns {Promise<any>} */
  run(task, options = NO_OPTIONS) {
    /** @type {Task} */
    const entry = Promise.withResolvers();
    try {
      this.#submit(entry, task, options);
    } catch (error) {
      entry.reject(error);
    }
    return entry.promise;
  }

  /** @param {Task} entry @param {unknown} task @param {any} options */
  #submit(entry, task, options) {
    if (options !== NO_OPTIONS) checkRunOptions(options);
    const { name, filename, signal, transferList, timeout } = options;
    if (filename == null && this.options.filename === null) throw missingArgs('options.filename');
    this.#checkRoom(signal);
    this.#staff(this.#unsettled + 1);

    const address =
      name != null || filename != null || needsAddress(task) ? [name, filename && toFilename(filename)] : undefined;
    const { bytes, at, attachments } = packMovable(task, transferList ?? undefined, address);
    // The task's getters have run, and may have done anything.
    this.#checkRoom(signal);
    const id = this.#freeIds.length > 0 ? this.#freeIds[this.#freeIds.length - 1] : this.#tasks.length;
    native.submit(this.#handle, id, timeout < Infinity ? Math.ceil(timeout) : 0, bytes, at, attachments);
    this.#freeIds.pop();
    this.#tasks[id] = entry;
    if (signal != null)
      entry.stopListening = listenForAbort(signal, () => this.#stop(id, native.cancel(this.#handle, id), abortErrorOf(signal)));
    if (++this.#unsettled === this.#capacity + 1) this.emit('needsDrain');
  }

  /** @param {any} signal */
  #checkRoom(signal) {
    if (signal?.aborted) throw abortErrorOf(signal);
    if (this.#closed !== undefined || this.#handle === undefined) throw poolError('CLOSED', 'The pool is closed');
    if (this.#unsettled >= this.#capacity + this.options.maxQueue) throw poolError('QUEUE_FULL', 'Task queue is at limit');
  }

  /** @param {number} taskCount */
  #staff(taskCount, least = 0) {
    const { maxThreads } = this.options;
    if (this.#crew.active.size < maxThreads) this.#crew.growTo(Math.min(maxThreads, Math.max(least, taskCount)));
  }

  /** For a task that C has let go of. @param {number} id @param {boolean} failed @param {unknown} value */
  #settle(id, failed, value) {
    const task = /** @type {Task} */ (this.#tasks[id]);
    this.#tasks[id] = undefined;
    this.#freeIds.push(id);
    task.stopListening?.();
    if (failed) task.reject(value);
    else task.resolve(value);
    const left = --this.#unsettled;
    if (left === 0) this.#onEmpty?.();
    if (left === this.#capacity || left === 0) this.emit('drain');
  }

  /** @param {number} id @param {number} threadId Of the worker that is running it, or 0. @param {unknown} error */
  #stop(id, threadId, error) {
    this.#crew.dismiss(threadId);
    this.#staff(this.#unsettled - 1, this.options.minThreads);
    this.#settle(id, true, error);
  }

  /** @param {number} outcome @param {number} id @param {any} detail */
  #onOutcome(outcome, id, detail) {
    if (outcome !== TASK_FULFILLED && outcome !== TASK_REJECTED)
      return this.#stop(id, detail, poolError('TIMEOUT', 'The task timed out'));
    let value;
    try {
      value = unpack(detail);
      if (outcome === TASK_REJECTED) value = require('../worker_threads/failure.js').reviveFailure(value);
    } catch (error) {
      return this.#settle(id, true, error);
    }
    return this.#settle(id, outcome === TASK_REJECTED, value);
  }

  /** @param {number} threadId 0 for the tasks that are waiting. @param {unknown} error @returns {number} How many. */
  #rejectUnfinished(threadId, error, most = Infinity) {
    let count = 0;
    for (let id; count < most && this.#handle && (id = native.dropUnfinished(this.#handle, threadId)) !== undefined; count++) {
      this.#settle(id, true, error);
    }
    return count;
  }

  /** @param {number} threadId @param {unknown} error @param {boolean} wasDismissed */
  #onWorkerEnded(threadId, error, wasDismissed) {
    if (this.#handle === undefined) return;
    const hadJoined = native.forgetWorker(this.#handle, threadId);
    // A worker that dies while it loads costs one waiting task, so that a module which always does is not started for ever.
    const blamed =
      this.#rejectUnfinished(threadId, error) + (wasDismissed || hadJoined ? 0 : this.#rejectUnfinished(0, error, 1));
    if (this.#handle !== undefined) this.#staff(this.#unsettled, blamed > 0 && hadJoined ? this.options.minThreads : 0);
    if (blamed === 0 && !wasDismissed) this.emit('error', error);
  }

  /** Lets the tasks finish, and then stops the threads. With `force`, those that are waiting are rejected. */
  close({ force = false } = {}) {
    if (this.#closed === undefined) this.#closed = this.#finishAndDestroy();
    if (force) this.#rejectUnfinished(0, new AbortError('The pool is closed'));
    return this.#closed;
  }

  async #finishAndDestroy() {
    const { closeTimeout } = this.options;
    await new Promise((resolve) => {
      const timer = closeTimeout === Infinity ? undefined : require('timers').setTimeout(resolve, closeTimeout);
      this.#onEmpty = () => resolve(timer?.close());
      if (this.#unsettled === 0) this.#onEmpty();
    });
    await this.destroy();
    this.emit('close');
  }

  /** Rejects every task that has not settled, and stops the threads. */
  async destroy() {
    const ended = this.#crew.dismissAll();
    if (this.#handle !== undefined) native.close(this.#handle);
    this.#handle = undefined;
    this.#tasks.forEach((task, id) => task && this.#settle(id, true, poolError('CLOSED', 'The pool was destroyed')));
    await ended;
  }

  [Symbol.dispose]() {
    this.close();
  }
  [Symbol.asyncDispose]() {
    return this.close();
  }

  get minThreads() {
    return this.options.minThreads;
  }
  get maxThreads() {
    return this.options.maxThreads;
  }
  get threads() {
    return [...this.#crew.active.values()];
  }
  get queueSize() {
    return Math.max(0, this.#unsettled - this.#capacity);
  }
  get needsDrain() {
    return this.queueSize > 0;
  }
  get duration() {
    return now() - this.#startedAt;
  }
  get completed() {
    return this.#summaryOf(RUN_TIME, []).count;
  }
  /** The share of the threads' time, since the pool was made, that went to tasks which have finished. */
  get utilization() {
    const { count, mean } = this.#summaryOf(RUN_TIME, []);
    return (count * mean) / (this.duration * this.maxThreads);
  }
  get waitTime() {
    return this.#summaryOf(WAIT_TIME, PERCENTILES);
  }
  get runTime() {
    return this.#summaryOf(RUN_TIME, PERCENTILES);
  }
  get histogram() {
    return { waitTime: this.waitTime, runTime: this.runTime };
  }

  /** @param {number} kind @param {number[]} percentiles @returns {Record<string, number>} In milliseconds. */
  #summaryOf(kind, percentiles) {
    const read = (/** @type {number} */ percent) => (native.readTimes(this.#times, kind, percent), native.slots);
    const [count, mean, stddev, min, max] = read(100);
    const named = percentiles.map((percent) => [`p${String(percent).replace('.', '_')}`, read(percent)[5]]);
    return { count, average: mean, mean, stddev, min, max, ...Object.fromEntries(named) };
  }
}

module.exports = Object.assign(Pool, {
  Pool,
  Piscina: Pool,
  move,
  transferableSymbol: kTransferable,
  valueSymbol: kValue,
  isWorkerThread: settings.script?.id === 'builtins/pool/serve',
  workerData: settings.script ? require('worker_threads').workerData : undefined,
});
