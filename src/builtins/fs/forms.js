// An operation is described once, as a function of `done` and the caller's arguments. Without `done` it returns its result;
// with it, it calls done(error, result). Its synchronous, callback and promise forms are derived here.
'use strict';
const { defineProperty } = Object;

/** @typedef {((error: any, result?: any, extra?: any) => void) | undefined} Done */
/** @typedef {(done: Done, ...args: any[]) => any} Operation It takes up to five arguments. */
/** @typedef {Generator<any, any, any>} Steps */

/** @template {Function} F @param {F} form @param {string} value @returns {F} */
const named = (form, value) => defineProperty(form, 'name', { value });

/** @param {() => Operation} find It may load the operation. @param {string} name @returns {(...args: any[]) => any} */
const syncForm = (find, name) => named((a, b, c, d, e) => find()(undefined, a, b, c, d, e), `${name}Sync`);

/** @param {() => Operation} find @param {string} name */
function callbackForm(find, name) {
  return named((/** @type {any[]} */ ...args) => {
    const operation = find();
    // The callback may stand in the place of any optional argument.
    let at = Math.min(args.length, operation.length) - 1;
    while (at > 1 && args[at] === undefined) at--;
    const callback = at > 0 ? args[at] : undefined;
    if (typeof callback !== 'function') throw require('../../runtime/errors.js').invalidArgType('cb', 'function', callback);
    args[at] = undefined;
    operation(callback, args[0], args[1], args[2], args[3], args[4]);
  }, name);
}

/** @param {Operation} operation @param {string} name @returns {(...args: any[]) => Promise<any>} */
function promiseForm(operation, name) {
  return named(
    (a, b, c, d, e) =>
      new Promise((resolve, reject) => operation((error, result) => (error ? reject(error) : resolve(result)), a, b, c, d, e)),
    name,
  );
}

/**
 * Runs `start` in the form that `done` asks for, and passes its result through `shape`.
 * @param {Done} done
 * @param {(done: Done) => any} start
 * @param {(result: any) => any} shape
 */
function shaped(done, start, shape) {
  if (done === undefined) return shape(start(undefined));
  return start((error, result) => {
    if (error) return done(error);
    try {
      result = shape(result);
    } catch (failure) {
      return done(failure);
    }
    return result === undefined ? done(null) : done(null, result);
  });
}

/**
 * Runs an operation of several steps. Each step that it yields is a function of `done`, and is answered with its result.
 * @param {Done} done
 * @param {Steps} steps
 */
function runSteps(done, steps) {
  /** @param {unknown} error @param {unknown} [result] */
  const resume = (error, result) => (error ? steps.throw(error) : steps.next(result));
  if (done === undefined) {
    let step = steps.next();
    while (!step.done) step = resume(...attempt(step.value));
    return step.value;
  }
  /** @param {unknown} error @param {unknown} [result] @returns {unknown} */
  function advance(error, result) {
    let step;
    try {
      step = resume(error, result);
      if (!step.done) return step.value(advance);
    } catch (failure) {
      return step ? advance(failure) : done?.(failure);
    }
    return step.value === undefined ? done?.(null) : done?.(null, step.value);
  }
  return require('../../runtime/dispatch.js').nextTick(advance, null);
}

/** @param {(done: Done) => unknown} step @returns {[error: unknown, result?: unknown]} */
function attempt(step) {
  try {
    return [null, step(undefined)];
  } catch (error) {
    return [error];
  }
}

/** Gives a result that needs no work, in the form that `done` asks for. @param {Done} done @param {unknown[]} results */
function immediately(done, ...results) {
  return done === undefined ? results[0] : require('../../runtime/dispatch.js').nextTick(done, null, ...results);
}

module.exports = { callbackForm, immediately, promiseForm, runSteps, shaped, syncForm };
