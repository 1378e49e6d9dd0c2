// The tests of this process: it reports them in the order in which they were declared, and ends the run.
'use strict';
const process = require('process');
const { hasOption, optionValues } = require('../../runtime/settings.js');
const { Immediate } = require('../timers/immediate.js');
const { TestContext } = require('./context.js');
const { Tally } = require('./outcome.js');
const { Test, running } = require('./test.js');

/** @param {Test} test */
const identify = (test) => ({ name: test.name, nesting: test.lineage.length - 2, ...test.place });

/** @param {Test} test @returns {Test[]} */
function innermostRunning(test) {
  const inner = test.children.filter(({ state }) => state === 'running').flatMap(innermostRunning);
  return inner.length > 0 || test.type === 'root' ? inner : [test];
}

class Harness {
  #tally = new Tally();
  #isChild = hasOption('--test-child');
  /** @type {import('./outcome.js').Emit} */
  #send = this.#isChild ? require('./wire.js').sendEvent : require('./output.js').openReporters();
  /** @type {Promise<unknown>} */
  #declarations = Promise.resolve();
  /** @type {Map<Test, { next: number, reported: number }>} For those whose start has been reported. */
  #progress = new Map();
  #hasEnded = false;

  constructor() {
    const timeout = Number(optionValues('--test-timeout').at(-1)) || undefined;
    /** @type {Test} */
    this.root = new Test('root', undefined, '<root>', { harness: this, timeout }, () => {}, {});
    this.root.context = new TestContext(this.root);
    this.root.state = 'running';
    process.on('uncaughtException', (/** @type {unknown} */ error) => this.#onStrayError(error, 'uncaughtException'));
    process.on('unhandledRejection', (/** @type {unknown} */ error) => this.#onStrayError(error, 'unhandledRejection'));
    process.once('beforeExit', () => this.#end());
  }

  /** @param {Promise<unknown>} declaration A suite's function. */
  waitFor(declaration) {
    this.#declarations = Promise.all([this.#declarations, declaration]);
  }

  /** @param {() => void} start */
  async whenDeclared(start) {
    for (let awaited; awaited !== this.#declarations;) await (awaited = this.#declarations);
    start();
  }

  /** @param {Test} test */
  onStart(test) {
    this.#emit('test:dequeue', { ...identify(test), type: test.type });
  }

  /** @param {Test} test */
  onEnd(test) {
    if (test.isSelected)
      this.#emit('test:complete', { ...identify(test), details: { ...detailsOf(test), passed: !test.error } });
    this.#reportChildren(this.root);
  }

  /** The root's `after` hooks often close what keeps the loop alive, so they cannot wait for it to empty. */
  onProgress() {
    const { root } = this;
    if (!root.isIdle) return;
    const finish = () =>
      hasOption('--test-force-exit') ? this.#end().then(() => process.exit()) : root.cleanUp(root.hooks.after, true);
    new Immediate(() => root.isIdle && finish(), undefined);
  }

  /** @type {import('./outcome.js').Emit} */
  #emit(type, data) {
    this.#tally.count(type, data);
    this.#send(type, data);
  }

  /** @param {Test} test */
  #announce(test) {
    let progress = this.#progress.get(test);
    if (progress) return progress;
    if (test.parent) this.#emit('test:start', identify(test));
    this.#progress.set(test, (progress = { next: 0, reported: 0 }));
    return progress;
  }

  /** Reports as far as the first that has not finished. @param {Test} parent */
  #reportChildren(parent) {
    const progress = this.#announce(parent);
    for (; progress.next < parent.children.length; progress.next++) {
      const test = parent.children[progress.next];
      if (!test.isSelected) continue;
      if (test.state === 'waiting') break;
      const count = this.#reportChildren(test);
      if (test.state !== 'finished') break;
      const { name, nesting, ...place } = identify(test);
      if (count > 0) this.#emit('test:plan', { nesting: nesting + 1, count, ...place });
      const marks = test.skip
        ? { skip: test.skip }
        : test.todo
          ? { todo: test.todo }
          : test.expectsFailure
            ? { expectFailure: true }
            : {};
      const result = { name, nesting, testNumber: ++progress.reported, details: detailsOf(test), ...place, ...marks };
      this.#emit(test.error ? 'test:fail' : 'test:pass', result);
      for (const message of test.diagnostics) this.#emit('test:diagnostic', { nesting, message, level: 'info', ...place });
      this.#progress.delete(test);
    }
    return progress.reported;
  }

  /** @param {unknown} error @param {string} kind */
  #onStrayError(error, kind) {
    // A rejection carries no async context, so it is laid to the test that is running, if there is just one.
    const suspects = kind === 'unhandledRejection' ? innermostRunning(this.root) : [];
    const test = running.getStore() ?? (suspects.length === 1 ? suspects[0] : this.root);
    if (test !== this.root && test.state !== 'finished') return test.interrupt(error, kind);
    const source = test === this.root ? 'Code outside the running tests' : `Test "${test.name}", after it ended,`;
    return this.#complain(`${source} caused an ${kind}`, error);
  }

  /** @param {string} problem @param {unknown} error */
  #complain(problem, error) {
    this.#tally.success = false;
    process.exitCode = 1;
    this.#emit('test:diagnostic', {
      nesting: 0,
      message: `Error: ${problem}: ${require('util').inspect(error)}`,
      level: 'error',
    });
  }

  async #end() {
    if (this.#hasEnded) return;
    this.#hasEnded = true;
    const { root } = this;
    const { exitCode } = process;
    // It stands if a suite's function or a hook never settles, so that the steps below never end.
    process.exitCode = 1;
    root.cancelChildren('Promise resolution is still pending but the event loop has already resolved');
    for (const test of root.children) await test.ending.promise;
    await root.cleanUp(root.hooks.after, true);
    if (root.error) this.#complain('A hook of the file failed', root.error.cause);
    for (const message of root.diagnostics) this.#emit('test:diagnostic', { nesting: 0, message, level: 'info' });
    if (!this.#isChild) this.#tally.summarize(this.#send);
    process.exitCode = this.#tally.success ? (exitCode ?? 0) : 1;
  }
}

/** @param {Test} test */
const detailsOf = ({ duration, type, error }) => ({ duration_ms: duration, type, ...(error && { error }) });

module.exports = { Harness };
