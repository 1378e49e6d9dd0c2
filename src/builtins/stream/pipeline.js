// Connects streams, iterables and functions in a row. The first failure destroys them all.
'use strict';
const { nextTick } = require('../../runtime/dispatch.js');
const { validateAbortSignal, validateFunction } = require('../../runtime/validate.js');
const { destroy, finished } = require('./finished.js');
const status = require('./status.js');

const errors = () => require('../../runtime/errors.js');
const faults = () => require('./faults.js');

/** @typedef {(error?: any) => void} Report */

/** @param {any} error One that only follows from a failure elsewhere. */
const isEcho = (error) => error?.code === 'ERR_STREAM_PREMATURE_CLOSE';

/** A stream that cannot be iterated is left alone unless it is read. @param {unknown} source */
async function* iterateLater(source) {
  yield* require('./iteration.js').iterate(source);
}

/** @param {any} source @returns {Iterable<unknown> | AsyncIterable<unknown>} */
function iterableOf(source) {
  if (status.isWebTransform(source)) return source.readable;
  if (status.isIterable(source)) return source;
  if (status.hasReadingSide(source)) return iterateLater(source);
  throw errors().invalidArgType('val', 'Readable|Iterable|AsyncIterable|ReadableStream|TransformStream', source);
}

/** @param {any} source @param {any} destination @param {boolean} ends @param {Report} report */
async function pumpToStream(source, destination, ends, report) {
  /** @type {PromiseWithResolvers<void> | undefined} */
  let waiter;
  /** @type {unknown} */
  let failure;
  /** @type {Report} */
  function wake(error) {
    failure ||= error;
    waiter?.resolve();
  }
  async function settled() {
    if (!failure) await (waiter = Promise.withResolvers()).promise;
    if (failure) throw failure;
  }
  destination.on('drain', wake);
  const stopWatching = finished(destination, { readable: false }, wake);
  try {
    if (destination.writableNeedDrain) await settled();
    for await (const chunk of source) if (!destination.write(chunk)) await settled();
    if (ends) {
      destination.end();
      await settled();
    }
    report();
  } catch (error) {
    report(faults().combined(error, failure));
  } finally {
    stopWatching();
    destination.off('drain', wake);
  }
}

/** @param {any} source @param {any} destination @param {boolean} ends @param {Report} report */
async function pumpToWeb(source, destination, ends, report) {
  const writer = (destination.writable ?? destination).getWriter();
  try {
    for await (const chunk of source) {
      await writer.ready;
      // A failure shows in `ready` as well.
      writer.write(chunk).catch(() => {});
    }
    await writer.ready;
    if (ends) await writer.close();
    report();
  } catch (error) {
    await writer.abort(error).then(() => report(error), report);
  }
}

class Pipeline {
  /** @type {any} */
  #error;
  /** @type {unknown} */
  #result;
  /** The links that have yet to complete. */
  #pending = 0;
  #isOver = false;
  /** @type {Report[]} */
  #onFailure = [];
  /** @type {(() => void)[]} A readable last stream goes on being used, so it is rid of our listeners. */
  #onSuccess = [];
  /** @type {any} */
  #controller;
  /** @type {any} */
  #abortListener;
  #callback;

  /** @param {any[]} stages @param {(error: unknown, result: unknown) => void} callback @param {any} [options] */
  constructor(stages, callback, options) {
    if (stages.length === 1 && Array.isArray(stages[0])) [stages] = stages;
    if (stages.length < 2) throw errors().missingArgs('streams');
    const signal = options?.signal;
    validateAbortSignal(signal, 'options.signal');
    this.#callback = callback;
    if (signal) this.#abortListener = require('events').addAbortListener(signal, () => this.#fail(faults().aborted(signal)));
    /** @type {any} */
    this.last = undefined;
    stages.forEach((stage, at) => {
      const isLast = at === stages.length - 1;
      this.last = this.#add(this.last, stage, at, isLast, !isLast || options?.end !== false);
    });
  }

  /** What functions are given, to learn that the pipeline is over. */
  get #options() {
    return { signal: (this.#controller ??= new (require('../web/abort.js').AbortController)()).signal };
  }

  /** @param {any} error */
  #fail(error) {
    if (error && (!this.#error || isEcho(this.#error) || this.#error.name === 'AbortError')) this.#error = error;
    while (this.#onFailure.length > 0) this.#onFailure.shift()?.(this.#error);
    this.#abortListener?.[Symbol.dispose]();
    this.#controller?.abort();
  }

  /** @returns {Report} What a new link calls when it is complete. */
  #link() {
    this.#pending++;
    return (error) => {
      const isLast = --this.#pending === 0;
      if (error || this.#error || isLast) this.#fail(error);
      if (!isLast || this.#isOver) return;
      this.#isOver = true;
      if (!this.#error) for (const release of this.#onSuccess) release();
      nextTick(this.#callback, this.#error, this.#result);
    };
  }

  /** @param {any} previous @param {any} stage @param {number} at @param {boolean} isLast @param {boolean} ends */
  #add(previous, stage, at, isLast, ends) {
    if (status.isNodeStream(stage)) {
      if (at > 0 && (stage.closed || stage.destroyed)) throw faults().unableToPipe();
      this.#guard(stage, at === 0, isLast, ends);
    }
    if (at === 0) return this.#sourceOf(stage);
    if (typeof stage === 'function') return this.#apply(stage, iterableOf(previous), at, isLast, ends);
    if (status.isWebStream(stage)) {
      pumpToWeb(iterableOf(previous), stage, ends, this.#link());
      return stage;
    }
    if (!status.isNodeStream(stage)) return require('stream').Duplex.from(stage);
    if (status.hasReadingSide(previous)) this.#pipe(previous, stage, isLast, ends);
    else pumpToStream(iterableOf(previous), stage, ends, this.#link());
    return stage;
  }

  /** Ties a stream's fate to the pipeline's. @param {any} stream @param {boolean} isFirst @param {boolean} isLast @param {boolean} ends */
  #guard(stream, isFirst, isLast, ends) {
    const isKept = isLast && status.isReadable(stream);
    if (ends) {
      let isDone = false;
      stream.on('close', () => (isDone = true));
      const stopWatching = finished(
        stream,
        { readable: !isLast, writable: !isFirst },
        (/** @type {unknown} */ error) => (isDone = !error),
      );
      this.#onFailure.push((error) => isDone || destroy(stream, error || faults().destroyed('pipe')));
      if (isKept) this.#onSuccess.push(stopWatching);
    }
    /** @type {Report} */
    const onError = (error) => void (error && error.name !== 'AbortError' && !isEcho(error) && this.#fail(error));
    stream.on('error', onError);
    if (isKept) this.#onSuccess.push(() => stream.removeListener('error', onError));
  }

  /** @param {any} stage */
  #sourceOf(stage) {
    if (typeof stage !== 'function') {
      const isSource = status.isIterable(stage) || status.hasReadingSide(stage) || status.isWebTransform(stage);
      return isSource ? stage : require('stream').Duplex.from(stage);
    }
    const source = stage(this.#options);
    if (!status.isIterable(source)) throw errors().invalidReturnValue('Iterable, AsyncIterable or Stream', 'source', source);
    return source;
  }

  /** @param {Function} stage @param {unknown} input @param {number} at @param {boolean} isLast @param {boolean} ends */
  #apply(stage, input, at, isLast, ends) {
    const output = stage(input, this.#options);
    const isIterable = typeof output?.[Symbol.asyncIterator] === 'function';
    if (!isLast) {
      if (!isIterable) throw errors().invalidReturnValue('AsyncIterable', `transform[${at - 1}]`, output);
      return output;
    }
    // The caller is always given a stream.
    const outlet = new (require('stream').PassThrough)({ objectMode: true });
    const ignore = () => {};
    outlet.on('error', ignore);
    this.#onSuccess.push(() => outlet.off('error', ignore));
    const then = output?.then;
    if (typeof then === 'function') {
      const report = this.#link();
      /** @param {unknown} result */
      const onResult = (result) => {
        this.#result = result;
        if (result != null) outlet.write(result);
        if (ends) outlet.end();
        report();
      };
      then.call(output, onResult, (/** @type {unknown} */ error) => (outlet.destroy(error), report(error)));
    } else if (isIterable || status.isWebTransform(output)) {
      pumpToStream(iterableOf(output), outlet, ends, this.#link());
    } else {
      throw errors().invalidReturnValue('AsyncIterable or Promise', 'destination', output);
    }
    this.#onFailure.push((error) => error && destroy(outlet, error));
    return outlet;
  }

  /** @param {any} source @param {any} destination @param {boolean} isLast @param {boolean} ends */
  #pipe(source, destination, isLast, ends) {
    const [onRead, onWritten] = [this.#link(), this.#link()];
    let hasEnded = false;
    function end() {
      hasEnded = true;
      destination.end();
    }
    destination.on('close', () => hasEnded || this.#fail(faults().prematureClose()));
    source.pipe(destination, { end: false });
    if (!ends) ((hasEnded = true), onWritten());
    else if (status.hasEnded(source, true)) nextTick(end);
    else source.once('end', end);

    finished(source, { readable: true, writable: false }, (/** @type {unknown} */ error) => {
      const state = source._readableState;
      // A source that closes with all of its data buffered has not failed.
      if (isEcho(error) && state?.ended && !state.errored && !state.errorEmitted && !source.destroyed)
        source.once('end', onRead).once('error', onRead);
      else onRead(error);
    });
    if (!ends) return;
    const stopWatching = finished(destination, { readable: false, writable: true }, onWritten);
    if (isLast && status.isReadable(destination)) this.#onSuccess.push(stopWatching);
  }
}

/** @param {any[]} args The stages, and then a callback. */
function pipeline(...args) {
  validateFunction(args.at(-1), 'streams[stream.length - 1]');
  const callback = args.pop();
  return new Pipeline(args, callback).last;
}
Object.defineProperty(pipeline, Symbol.for('nodejs.util.promisify.custom'), {
  enumerable: true,
  get: () => require('./promises.js').pipeline,
});

module.exports = { Pipeline, pipeline };
