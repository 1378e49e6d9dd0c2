// A test or a suite: a node of the tree that a file declares, and how it runs.
'use strict';
const { AsyncLocalStorage } = require('async_hooks');
const { invalidArgType } = require('../../runtime/errors.js');
const { validateAbortSignal, validateNumber, validateUint32 } = require('../../runtime/validate.js');
const { Timeout } = require('../timers/timeout.js');
const { AbortController } = require('../web/abort.js');
const { failure, millisecondsSince } = require('./outcome.js');
const { isSelected } = require('./selection.js');
const { now } = binding('runtime');

/** @typedef {'before' | 'after' | 'beforeEach' | 'afterEach'} HookKind */
/** @typedef {{ fn: Function, options: any, done?: Promise<void> }} Hook */

/** Holds the test whose code is running. */
const running = new AsyncLocalStorage();

/** @param {any} options */
function checkLimits({ timeout, signal }) {
  if (timeout != null && timeout !== Infinity) validateNumber(timeout, 'options.timeout', 0, 2 ** 31 - 1);
  validateAbortSignal(signal, 'options.signal');
}

/** @param {unknown} given @param {number} inherited */
function concurrencyOf(given, inherited) {
  if (given == null) return inherited;
  if (typeof given === 'boolean') return given ? Infinity : 1;
  if (typeof given !== 'number') throw invalidArgType('options.concurrency', 'boolean|number', given);
  validateUint32(given, 'options.concurrency', 1);
  return given;
}

/** A function with a second parameter ends by calling it. @param {Function} fn @param {object} context */
async function call(fn, context) {
  if (fn.length < 2) return void (await fn.call(context, context));
  const { promise, resolve, reject } = Promise.withResolvers();
  let calls = 0;
  const result = fn.call(context, context, (/** @type {unknown} */ error) => {
    if (++calls === 2) throw failure('multipleCallbackInvocations', 'callback invoked multiple times');
    return error ? reject(error) : resolve(undefined);
  });
  if (typeof result?.then !== 'function') return void (await promise);
  promise.catch(() => {});
  throw failure('callbackAndPromisePresent', 'passed a callback but also returned a Promise');
}

/** @param {() => Promise<unknown>} work @param {any} limits @param {Promise<unknown>} [interruption] */
async function within(work, { timeout, signal }, interruption) {
  const { promise, reject } = Promise.withResolvers();
  const onTimeout = () => reject(failure('testTimeoutFailure', `test timed out after ${timeout}ms`));
  const onAbort = () => reject(failure('testAborted', signal.reason));
  if (signal?.aborted) throw failure('testAborted', signal.reason);
  const timer = timeout != null && timeout < Infinity ? new Timeout(onTimeout, timeout, undefined, false) : undefined;
  const listening = signal && require('events').addAbortListener(signal, onAbort);
  try {
    await Promise.race([work(), promise, interruption ?? promise]);
  } finally {
    timer?.close();
    listening?.[Symbol.dispose]();
  }
}

class Test {
  /** @type {Test[]} */
  children = [];
  /** @type {Record<HookKind, Hook[]>} */
  hooks = { before: [], after: [], beforeEach: [], afterEach: [] };
  /** @type {string[]} */
  diagnostics = [];
  /** @type {'waiting' | 'running' | 'finished'} */
  state = 'waiting';
  /** @type {any} */
  error = null;
  /** @type {any} What its function is given. */
  context;
  /** @type {import('./plan.js').Plan | undefined} */
  plan;
  /** @type {import('./mock.js').MockTracker | undefined} */
  mock;
  controller = new AbortController();
  /** @type {PromiseWithResolvers<void>} */
  ending = Promise.withResolvers();
  /** @type {PromiseWithResolvers<void>} Resolved to stop waiting for its code. */
  #interruption = Promise.withResolvers();
  isSelected = true;
  holdsOnly = false;
  runsOnlyMarked = false;
  duration = 0;
  #nextChild = 0;
  #activeChildren = 0;
  #takesChildren;

  /**
   * @param {'root' | 'suite' | 'test'} type @param {Test | undefined} parent @param {string} name @param {any} options
   * @param {Function} fn @param {{ file?: string, line?: number, column?: number }} place
   */
  constructor(type, parent, name, options, fn, place) {
    checkLimits(options);
    this.type = type;
    this.parent = parent;
    this.name = name;
    this.options = options;
    this.fn = fn;
    this.place = place;
    /** @type {number} */
    this.timeout = options.timeout ?? parent?.timeout ?? Infinity;
    /** @type {number} */
    this.concurrency = concurrencyOf(options.concurrency, parent?.concurrency ?? 1);
    /** @type {import('./harness.js').Harness} */
    this.harness = parent?.harness ?? options.harness;
    /** @type {string | true | undefined} */
    this.skip = options.skip === '' || options.skip || undefined;
    /** @type {string | true | undefined} */
    this.todo = options.todo === '' || options.todo || (parent?.todo && true);
    /** @type {unknown} */
    this.expectsFailure = type !== 'root' && (options.expectFailure ?? parent?.expectsFailure);
    this.#takesChildren = type !== 'suite';
  }

  /** @returns {Test[]} From the root down to this one. */
  get lineage() {
    return [...(this.parent?.lineage ?? []), this];
  }

  get isIdle() {
    return this.#activeChildren === 0 && this.#nextChild === this.children.length;
  }

  /** The first failure stands. @param {any} error @param {string} type */
  fail(error, type) {
    this.error ??= error?.code === 'ERR_TEST_FAILURE' ? error : failure(type, error);
  }

  /** Fails it without waiting for its code. @param {unknown} error @param {string} type */
  interrupt(error, type) {
    if (this.state === 'finished') return;
    this.fail(error, type);
    this.#interruption.resolve();
  }

  /** @param {string} reason */
  cancelChildren(reason) {
    for (const child of this.children) {
      child.interrupt(reason, 'cancelledByParent');
      child.cancelChildren('test did not finish before its parent and was cancelled');
    }
  }

  /** @param {HookKind} kind @param {Function} fn @param {any} options */
  addHook(kind, fn, options = {}) {
    checkLimits(options);
    const hook = { fn, options };
    this.hooks[kind].push(hook);
    if (kind === 'before' && this.state === 'running')
      this.#runHook(hook, true).catch((error) => this.fail(error, 'hookFailed'));
  }

  /** @param {Hook} hook @param {boolean} once @returns {Promise<void>} */
  #runHook(hook, once, interruption = this.#interruption.promise) {
    const start = () => running.run(this, within, () => call(hook.fn, this.context), hook.options, interruption);
    return once ? (hook.done ??= start()) : start();
  }

  /** Every one runs, whatever failed before. @param {Hook[]} hooks @param {boolean} once */
  async cleanUp(hooks, once) {
    for (const hook of hooks) {
      this.#interruption = Promise.withResolvers();
      await this.#runHook(hook, once).catch((/** @type {any} */ error) => this.fail(error, 'hookFailed'));
    }
  }

  /** @param {Test} child */
  add(child) {
    this.children.push(child);
    if (this.#takesChildren) this.harness.whenDeclared(() => this.#startChildren());
  }

  #startChildren() {
    while (this.#activeChildren < this.concurrency && this.#nextChild < this.children.length) {
      this.#activeChildren++;
      this.children[this.#nextChild++].#run().then(() => {
        this.#activeChildren--;
        this.#startChildren();
        this.harness.onProgress();
      });
    }
  }

  async #waitForChildren() {
    this.#takesChildren = true;
    this.#startChildren();
    for (const child of this.children) await child.ending.promise;
  }

  async #setUp() {
    const parent = /** @type {Test} */ (this.parent);
    for (const hook of parent.hooks.before) await parent.#runHook(hook, true);
    if (this.type === 'suite') for (const hook of this.hooks.before) await this.#runHook(hook, true);
    else for (const hook of parent.lineage.flatMap((test) => test.hooks.beforeEach)) await this.#runHook(hook, false);
  }

  async #runBody() {
    if (this.type === 'test') await running.run(this, call, this.fn, this.context);
    await this.#waitForChildren();
    await this.plan?.check();
  }

  async #runWithHooks() {
    await this.#setUp().catch((error) => this.fail(error, 'hookFailed'));
    if (!this.error) {
      const limits = { timeout: this.type === 'suite' ? this.options.timeout : this.timeout, signal: this.options.signal };
      await within(() => this.#runBody(), limits, this.#interruption.promise).catch((error) =>
        this.fail(error, 'testCodeFailure'),
      );
    }
    await this.#endChildren();
    if (this.expectsFailure && this.type === 'test') this.#expectFailure();
    const outer = this.type === 'test' ? this.lineage.slice(0, -1).reverse() : [];
    await this.cleanUp(
      outer.flatMap((test) => test.hooks.afterEach),
      false,
    );
    await this.cleanUp(this.hooks.after, true);
  }

  #expectFailure() {
    if (this.error) this.error = null;
    else this.fail('test was expected to fail but passed', 'expectedFailure');
  }

  async #endChildren() {
    this.cancelChildren('test did not finish before its parent and was cancelled');
    await this.#waitForChildren();
    const failed = this.children.filter((child) => child.isSelected && child.error && !child.todo && !child.skip).length;
    if (failed > 0) this.fail(`${failed} subtest${failed > 1 ? 's' : ''} failed`, 'subtestsFailed');
  }

  async #run() {
    this.isSelected = isSelected(this);
    this.state = 'running';
    const startedAt = now();
    if (this.isSelected) this.harness.onStart(this);
    if (this.error) await this.#endChildren();
    else if (this.isSelected && this.skip === undefined) await this.#runWithHooks();
    this.duration = millisecondsSince(startedAt);
    this.state = 'finished';
    this.controller.abort();
    this.mock?.reset();
    this.harness.onEnd(this);
    this.ending.resolve();
  }
}

module.exports = { Test, running };
