// Customisation hooks form a chain, newest first, that ends in gyre's own way to resolve or load.
'use strict';
const { codedError, describeType } = require('../../runtime/errors.js');

/** @typedef {'resolve' | 'load'} Step */

/** @param {Step} step @param {any} result @param {boolean} wentOn */
function checkResult(step, result, wentOn) {
  /** @param {string} property @param {string} expected */
  function invalid(property, expected) {
    const message = `Expected ${expected} to be returned for the "${property}" from the "${step}" hook but got ${describeType(result?.[property])}.`;
    return codedError(TypeError, 'ERR_INVALID_RETURN_PROPERTY_VALUE', message);
  }
  if (!wentOn && result?.shortCircuit !== true) {
    const advice = "If this is intentional, include `shortCircuit: true` in the hook's return.";
    throw codedError(
      Error,
      'ERR_LOADER_CHAIN_INCOMPLETE',
      `The ${step} hook did not call the next hook in its chain. ${advice}`,
    );
  }
  if (step === 'resolve' && typeof result?.url !== 'string') throw invalid('url', 'a URL string');
  const { source, format } = result ?? {};
  const isData = typeof source === 'string' || ArrayBuffer.isView(source) || source instanceof ArrayBuffer;
  const mayLackSource = source == null && /^(builtin|addon|commonjs)/.test(format);
  if (step === 'load' && !isData && !mayLackSource) throw invalid('source', 'a string, an ArrayBuffer, or a TypedArray');
  return result;
}

/**
 * @param {Record<string, any>[]} hooks Oldest first.
 * @param {Step} step
 * @param {(subject: string, context: any) => any} last
 * @returns {(subject: string, context: any) => any} With `awaits`, it may give a promise.
 */
function chainOf(hooks, step, last, awaits = false) {
  return hooks.reduce((/** @type {typeof last} */ next, { [step]: hook }) => {
    if (!hook) return next;
    return (/** @type {string} */ subject, /** @type {any} */ context) => {
      let wentOn = false;
      const goOn = (/** @type {string} */ passed, /** @type {object} */ changes) => (
        (wentOn = true),
        next(passed, { ...context, ...changes })
      );
      const result = hook(
        subject,
        context,
        awaits ? (/** @type {string} */ passed, /** @type {object} */ changes) => Promise.try(goOn, passed, changes) : goOn,
      );
      return awaits
        ? Promise.resolve(result).then((value) => checkResult(step, value, wentOn))
        : checkResult(step, result, wentOn);
    };
  }, last);
}

module.exports = { chainOf };
