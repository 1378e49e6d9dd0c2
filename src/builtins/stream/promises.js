'use strict';
const { validateBoolean } = require('../../runtime/validate.js');

/** @param {any[]} stages The last may be options. */
function pipeline(...stages) {
  const { isIterable, isNodeStream, isWebStream } = require('./status.js');
  const last = stages.at(-1);
  const options =
    last && typeof last === 'object' && !isNodeStream(last) && !isIterable(last) && !isWebStream(last)
      ? stages.pop()
      : undefined;
  return new Promise((resolve, reject) => {
    /** @param {unknown} error @param {unknown} result */
    const settle = (error, result) => (error ? reject(error) : resolve(result));
    new (require('./pipeline.js').Pipeline)(stages, settle, options);
  });
}

/** @param {unknown} stream @param {any} [options] */
function finished(stream, options) {
  if (options?.cleanup) validateBoolean(options.cleanup, 'cleanup');
  return new Promise((resolve, reject) => {
    const removeListeners = require('./finished.js').finished(stream, options, (/** @type {unknown} */ error) => {
      if (options?.cleanup) removeListeners();
      if (error) reject(error);
      else resolve(undefined);
    });
  });
}

module.exports = { finished, pipeline };
