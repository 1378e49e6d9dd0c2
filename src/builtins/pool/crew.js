// The threads of a pool: starts them as tasks need them, and stops those that are idle.
'use strict';
const { setTimeout } = require('timers');
const { BUILT_IN } = require('../worker_threads/settings.js');
const { Worker } = require('../worker_threads/worker.js');

/**
 * @typedef {object} Employer
 * @property {() => number} findIdle Retires a thread that has been idle for too long, and gives its id; or 0.
 * @property {(threadId: number, error: unknown, wasDismissed: boolean) => void} onEnded
 * @property {(message: unknown) => void} onMessage
 */

class Crew {
  /** @type {Map<number, Worker>} Those that take tasks, or soon will. */
  active = new Map();
  /** @type {Set<Promise<unknown>>} */
  #leaving = new Set();
  /** @type {unknown} */
  #idleTimer;
  #options;
  #script;
  #employer;

  /** @param {any} options @param {number} number The pool's. @param {Employer} employer */
  constructor(options, number, employer) {
    this.#options = options;
    this.#script = { id: 'builtins/pool/serve', data: { number, filename: options.filename, name: options.name } };
    this.#employer = employer;
  }

  /** @param {number} wanted */
  growTo(wanted) {
    while (this.active.size < wanted) this.#start();
    if (this.#idleTimer === undefined) this.#watchForIdle();
  }

  #start() {
    const { workerData, env, argv, execArgv, resourceLimits } = this.#options;
    const worker = new Worker(BUILT_IN, { script: this.#script, workerData, env, argv, execArgv, resourceLimits });
    const { threadId } = worker;
    this.active.set(threadId, worker);
    /** @type {unknown} */
    let failure;
    worker.on('message', this.#employer.onMessage).on('error', (/** @type {unknown} */ error) => (failure = error));
    worker.on('exit', (/** @type {number} */ code) => {
      failure ??= require('../../runtime/errors.js').codedError(
        Error,
        'ERR_POOL_WORKER_EXITED',
        `The worker exited with code ${code}`,
      );
      this.#employer.onEnded(threadId, failure, !this.active.delete(threadId));
    });
    worker.unref();
  }

  #watchForIdle() {
    const { minThreads, idleTimeout } = this.#options;
    if (this.active.size <= minThreads || idleTimeout === Infinity) return;
    this.#idleTimer = setTimeout(
      () => {
        for (let id; this.active.size > minThreads && (id = this.#employer.findIdle());) this.dismiss(id);
        this.#idleTimer = undefined;
        this.#watchForIdle();
      },
      Math.max(idleTimeout / 2, 10),
    ).unref();
  }

  /** @param {number} threadId */
  dismiss(threadId) {
    const worker = this.active.get(threadId);
    if (worker === undefined) return;
    this.active.delete(threadId);
    /** @type {Promise<unknown>} */
    const ended = worker.terminate().then(() => this.#leaving.delete(ended));
    this.#leaving.add(ended);
  }

  async dismissAll() {
    for (const threadId of this.active.keys()) this.dismiss(threadId);
    await Promise.all(this.#leaving);
  }
}

module.exports = { Crew };
