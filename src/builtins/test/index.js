// node:test. Nothing is reported, and no listener is added to the process, until a test or a hook is declared.
'use strict';
const { defineLazy } = require('../../runtime/lazy.js');
const { declare } = require('./context.js');
const { running } = require('./test.js');

/** @type {import('./harness.js').Harness | undefined} */
let harness;

/** @returns {import('./test.js').Test} */
const currentTest = () => running.getStore() ?? (harness ??= new (require('./harness.js').Harness)()).root;

/** @param {'suite' | 'test'} type */
function declarer(type) {
  /** @param {object} [overrides] */
  const variant =
    (overrides) =>
    (/** @type {unknown[]} */ ...args) =>
      declare(type, currentTest(), args, overrides);
  const marked = ['expectFailure', 'skip', 'todo', 'only'].map((mark) => [mark, variant({ [mark]: true })]);
  return Object.assign(Object.defineProperty(variant(), 'name', { value: type }), Object.fromEntries(marked));
}

const test = declarer('test');
const suite = declarer('suite');

for (const kind of /** @type {const} */ (['after', 'afterEach', 'before', 'beforeEach'])) {
  test[kind] = (/** @type {Function} */ fn, /** @type {object} */ options) => currentTest().addHook(kind, fn, options);
}
Object.assign(test, { describe: suite, it: test, suite, test, getTestContext: () => running.getStore()?.context });
defineLazy(test, 'run', () => require('./run.js').run);
defineLazy(test, 'mock', () => new (require('./mock.js').MockTracker)());
defineLazy(test, 'assert', () => ({ register: require('./assertions.js').register }));
defineLazy(test, 'snapshot', () => {
  const { setDefaultSnapshotSerializers, setResolveSnapshotPath } = require('./snapshots.js');
  return { setDefaultSnapshotSerializers, setResolveSnapshotPath };
});

module.exports = test;
