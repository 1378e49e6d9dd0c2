// Which tests run, by `only` and by the patterns for names.
'use strict';
const { hasOption, optionValues } = require('../../runtime/settings.js');

/** @typedef {import('./test.js').Test} Test */

/** @param {string} text Bare, or between slashes and with flags. */
function toPattern(text) {
  const [, source = text, flags] = /^\/(.*)\/([a-z]*)$/s.exec(text) ?? [];
  return new RegExp(source, flags);
}

const wanted = optionValues('--test-name-pattern').map(toPattern);
const unwanted = optionValues('--test-skip-pattern').map(toPattern);
const demandsOnly = hasOption('--test-only');
// Under --test, an `only` that was left behind must not hide other tests.
const heedsOnly = demandsOnly || !hasOption('--test-child');

/** @param {Test} test @param {RegExp[]} patterns */
function matches(test, patterns) {
  const names = test.lineage.slice(1).map(({ name }) => name);
  return [...names, names.join(' ')].some((name) => patterns.some((pattern) => name.search(pattern) >= 0));
}

/** @param {Test} test @returns {boolean} */
const isWanted = (test) =>
  !matches(test, unwanted) && (matches(test, wanted) || wanted.length === 0 || test.children.some(isWanted));

/** @param {Test} test */
function isSelected(test) {
  const parent = /** @type {Test} */ (test.parent);
  if (!isWanted(test)) return false;
  if (!heedsOnly) return true;
  return test.holdsOnly || !(parent.runsOnlyMarked || (demandsOnly && parent.type === 'root'));
}

/** Notes a test that is marked `only`. @param {Test} test */
function markOnly(test) {
  if (!heedsOnly) test.diagnostics.push("'only' and 'runOnly' require the --test-only command-line option.");
  for (let holder = test; holder.parent && holder.state === 'waiting'; holder = holder.parent) {
    holder.holdsOnly = true;
    if (holder.parent.type !== 'test') holder.parent.runsOnlyMarked = true;
  }
}

module.exports = { isSelected, markOnly };
