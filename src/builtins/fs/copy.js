// fs.cp. C copies the whole tree in one job, unless a filter must be asked about each entry.
'use strict';
const { invalidReturnValue, codedError } = require('../../runtime/errors.js');
const { validateBoolean, validateFunction, validateObject } = require('../../runtime/validate.js');
const { toPath, toPathText, toSmallMode } = require('./arguments.js');
const { runSteps, shaped } = require('./forms.js');
const { operations } = require('./operations.js');
const native = binding('fs');

/** @typedef {import('./forms.js').Done} Done */

// One bit each, in the order of copy.c, and then the bits of its steps.
const SWITCHES = {
  dereference: false,
  errorOnExist: false,
  force: true,
  preserveTimestamps: false,
  recursive: false,
  verbatimSymlinks: false,
};
const [SHALLOW, NESTED, FINISH_FOLDER] = [1 << 6, 1 << 7, 1 << 8];
const [COPIED, FOLDER_MADE] = [0, 2];

/** @param {Done} done @param {() => any} ask */
function askFilter(done, ask) {
  const answer = ask();
  if (done) return Promise.resolve(answer).then((accepted) => done(null, accepted), done);
  if (answer instanceof Promise) throw invalidReturnValue('boolean', 'filter', answer);
  return answer;
}

/**
 * @param {string} source @param {string} target @param {number} mode @param {number} bits @param {Function} filter
 * @returns {import('./forms.js').Steps}
 */
function* copyFiltered(source, target, mode, bits, filter) {
  const { join } = require('path');
  if (!(yield (/** @type {Done} */ done) => askFilter(done, () => filter(source, target)))) return;
  const outcome = yield (/** @type {Done} */ done) => native.cp(source, target, mode, bits | SHALLOW, done);
  if (outcome === COPIED) return;
  for (const name of yield (/** @type {Done} */ done) => operations.readdir(done, source)) {
    yield* copyFiltered(join(source, name), join(target, name), mode, bits | NESTED, filter);
  }
  if (outcome === FOLDER_MADE) yield (/** @type {Done} */ done) => native.cp(source, target, mode, bits | FINISH_FOLDER, done);
}

/** @type {import('./forms.js').Operation} */
function copy(done, source, target, options = {}) {
  validateObject(options, 'options');
  const settings = { ...SWITCHES, ...options };
  let bits = 0;
  Object.keys(SWITCHES).forEach((name, bit) => {
    validateBoolean(settings[name], `options.${name}`);
    bits |= settings[name] << bit;
  });
  const mode = toSmallMode(settings.mode);
  if (settings.dereference && settings.verbatimSymlinks) {
    throw codedError(
      TypeError,
      'ERR_INCOMPATIBLE_OPTION_PAIR',
      'Option "dereference" cannot be used in combination with option "verbatimSymlinks"',
    );
  }
  if (settings.filter === undefined) {
    return shaped(
      done,
      (next) => native.cp(toPath(source, 'src'), toPath(target, 'dest'), mode, bits, next),
      () => undefined,
    );
  }
  validateFunction(settings.filter, 'options.filter');
  // The callback must not run inside the reaction to a filter's promise, where what it threw would be a rejection.
  const finish = done && ((/** @type {unknown} */ error) => require('process').nextTick(done, error));
  return runSteps(finish, copyFiltered(toPathText(source, 'src'), toPathText(target, 'dest'), mode, bits, settings.filter));
}

module.exports = { copy };
