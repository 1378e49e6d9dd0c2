// What the function of a suite or a test is given, and how either is declared.
'use strict';
const { settings } = require('../../runtime/settings.js');
const { validateFunction, validateNumber, validateObject } = require('../../runtime/validate.js');
const { Timeout } = require('../timers/timeout.js');
const { failure } = require('./outcome.js');
const { Plan } = require('./plan.js');
const { markOnly } = require('./selection.js');
const { Test, running } = require('./test.js');

class SuiteContext {
  #test;

  /** @param {Test} test */
  constructor(test) {
    this.#test = test;
  }

  get name() {
    return this.#test.name;
  }
  get fullName() {
    return (
      this.#test.lineage
        .slice(1)
        .map(({ name }) => name)
        .join(' > ') || this.name
    );
  }
  get filePath() {
    return settings.args[0];
  }
  get signal() {
    return this.#test.controller.signal;
  }
  get error() {
    return this.#test.error;
  }
  get passed() {
    return this.#test.error === null;
  }
  get attempt() {
    return 0;
  }

  /** @param {unknown} message */
  diagnostic(message) {
    this.#test.diagnostics.push(String(message));
  }
}

class TestContext extends SuiteContext {
  #test;
  /** @type {object | undefined} */
  #assert;

  /** @param {Test} test */
  constructor(test) {
    super(test);
    this.#test = test;
  }

  get assert() {
    return (this.#assert ??= require('./assertions.js').assertionsFor(this.#test));
  }
  get mock() {
    return (this.#test.mock ??= new (require('./mock.js').MockTracker)());
  }

  /** @param {number} count @param {object} [options] */
  plan(count, options) {
    if (this.#test.plan) throw failure('testCodeFailure', 'cannot set plan more than once');
    this.#test.plan = new Plan(count, options);
  }
  /** @param {unknown} value */
  runOnly(value) {
    this.#test.runsOnlyMarked = Boolean(value);
  }
  /** @param {string} [message] */
  skip(message) {
    this.#test.skip = message || true;
  }
  /** @param {string} [message] */
  todo(message) {
    this.#test.todo = message || true;
  }
  /** @param {unknown[]} args */
  test(...args) {
    this.#test.plan?.count();
    return declare('test', this.#test, args);
  }

  /** @param {Function} fn @param {object} [options] */
  before(fn, options) {
    this.#test.addHook('before', fn, options);
  }
  /** @param {Function} fn @param {object} [options] */
  after(fn, options) {
    this.#test.addHook('after', fn, options);
  }
  /** @param {Function} fn @param {object} [options] */
  beforeEach(fn, options) {
    this.#test.addHook('beforeEach', fn, options);
  }
  /** @param {Function} fn @param {object} [options] */
  afterEach(fn, options) {
    this.#test.addHook('afterEach', fn, options);
  }

  /** Calls `condition` until it stops throwing. @param {Function} condition @param {any} options */
  waitFor(condition, options = {}) {
    validateFunction(condition, 'condition');
    validateObject(options, 'options');
    const { interval = 50, timeout = 1000 } = options;
    validateNumber(interval, 'options.interval', 0, 2 ** 31 - 1);
    validateNumber(timeout, 'options.timeout', 0, 2 ** 31 - 1);
    return new Promise((resolve, reject) => {
      /** @type {ErrorOptions} */
      const last = {};
      const limit = new Timeout(() => reject(new Error('waitFor() timed out', last)), timeout, undefined, false);
      (async function poll() {
        if (limit._destroyed) return;
        try {
          resolve(await condition());
          limit.close();
        } catch (error) {
          last.cause = error;
          new Timeout(poll, interval, undefined, false).unref();
        }
      })();
    });
  }
}

function placeOfCaller() {
  const site = require('util')
    .getCallSites(5)
    .find((/** @type {any} */ { scriptName }) => !scriptName.startsWith('node:'));
  if (!site) return {};
  const file = site.scriptName.startsWith('file:') ? require('url').fileURLToPath(site.scriptName) : site.scriptName;
  return { line: site.lineNumber, column: site.columnNumber, file };
}

/**
 * @param {'suite' | 'test'} type @param {Test} parent
 * @param {any[]} args A name, options and a function, any of which may be left out.
 * @param {object} [overrides]
 */
function declare(type, parent, args, overrides) {
  const fn = args.find((arg) => typeof arg === 'function');
  const options = { ...args.find((arg) => typeof arg === 'object'), ...overrides };
  const name = (typeof args[0] === 'string' && args[0]) || fn?.name || '<anonymous>';
  const isLate = parent.state === 'finished';
  const owner = isLate ? parent.harness.root : parent;
  const test = new Test(type, owner, name, options, fn ?? (() => {}), placeOfCaller());
  test.context = type === 'suite' ? new SuiteContext(test) : new TestContext(test);
  if (options.plan !== undefined) test.plan = new Plan(options.plan);
  if (options.only) markOnly(test);
  if (isLate) test.fail('test could not be started because its parent finished', 'parentAlreadyFinished');
  if (type === 'suite' && test.skip === undefined) {
    const build = async () => running.run(test, () => test.fn.call(test.context, test.context));
    test.harness.waitFor(build().catch((error) => test.fail(error, 'testCodeFailure')));
  }
  owner.add(test);
  // A suite's children start only when its function has ended, so that function must not wait for them.
  return owner.type === 'suite' ? Promise.resolve() : test.ending.promise;
}

module.exports = { TestContext, declare };
