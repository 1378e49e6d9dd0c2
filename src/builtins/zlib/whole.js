// The functions that take a whole buffer: one call into C, or one pool job, and no stream.
'use strict';
const { validateFunction } = require('../../runtime/validate.js');
const { errors, isAnyArrayBuffer } = require('../buffer/checks.js');
const { openCodec, readOptions } = require('./options.js');
const { Outcome, failureOfWhole, roomForWhole } = require('./outcome.js');
const { close, run } = binding('zlib');

/** @param {unknown} buffer */
function checkInput(buffer) {
  if (typeof buffer === 'string' || ArrayBuffer.isView(buffer) || isAnyArrayBuffer(buffer)) return;
  throw errors().invalidArgType('buffer', 'string|Buffer|TypedArray|DataView|ArrayBuffer', buffer);
}

/** @param {number} mode @param {(options: unknown) => any} createStream Only for the `info` option. */
function wholeBufferFunctions(mode, createStream) {
  /** @param {InstanceType<typeof Outcome>} outcome @param {any} options */
  function resultOf({ output, read }, options) {
    return options?.info
      ? { buffer: output, engine: Object.assign(createStream(options), { bytesWritten: read }).destroy() }
      : output;
  }

  /** @param {unknown} buffer @param {unknown} [options] */
  function now(buffer, options) {
    const settings = readOptions(mode, options);
    checkInput(buffer);
    const codec = openCodec(settings, false);
    const outcome = new Outcome(run(codec, buffer, settings.finishFlush, roomForWhole(settings), undefined));
    close(codec);
    const failure = failureOfWhole(outcome, buffer, settings);
    if (failure) throw failure;
    return resultOf(outcome, options);
  }

  /** @param {unknown} buffer @param {any} options @param {any} [callback] */
  function later(buffer, options, callback) {
    if (typeof options === 'function') [options, callback] = [undefined, options];
    const settings = readOptions(mode, options);
    validateFunction(callback, 'callback');
    checkInput(buffer);
    const codec = openCodec(settings, false);
    run(
      codec,
      buffer,
      settings.finishFlush,
      roomForWhole(settings),
      (/** @type {unknown} */ error, /** @type {any} */ result) => {
        if (error) return callback(error);
        const outcome = new Outcome(result);
        const failure = failureOfWhole(outcome, buffer, settings);
        return failure ? callback(failure) : callback(null, resultOf(outcome, options));
      },
    );
    // The job keeps the codec until it ends.
    close(codec);
  }

  return { later, now };
}

module.exports = { wholeBufferFunctions };
