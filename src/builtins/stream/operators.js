// The array-like methods of Readable. Each takes the stream first.
'use strict';
const { codedError, outOfRange } = require('../../runtime/errors.js');
const { validateAbortSignal, validateFunction, validateInteger, validateObject } = require('../../runtime/validate.js');
const { Readable } = require('stream');
const { AbortController, AbortSignal } = require('../web/abort.js');
const { aborted } = require('./faults.js');
const { addAbortSignal, finished } = require('./finished.js');

/** @typedef {{ signal?: any, concurrency?: number, highWaterMark?: number } | undefined} Options */

/** What a mapping gives for a chunk that is to be left out. */
const SKIP = Symbol('skip');

/** @param {Options} options */
function signalOf(options) {
  if (options != null) validateObject(options, 'options');
  validateAbortSignal(options?.signal ?? undefined, 'options.signal');
  return options?.signal;
}

/** @param {any} signal */
function checkAborted(signal) {
  if (signal?.aborted) throw aborted(signal);
}

/** Lets one waiter sleep until something has changed. */
class Gate {
  /** @type {((value: void) => void) | undefined} */
  #open;
  wait = () => new Promise((resolve) => (this.#open = resolve));
  open = () => this.#open?.();
}

/**
 * Runs up to `concurrency` calls at once, at most `room` ahead of the reader, and yields their results in order.
 * @param {AsyncIterable<unknown>} source @param {Function} action @param {number} concurrency @param {number} room @param {any} outer
 */
async function* mapInOrder(source, action, concurrency, room, outer) {
  const signal = AbortSignal.any(outer ? [outer] : []);
  const [forReader, forWorker] = [new Gate(), new Gate()];
  /** @type {Promise<unknown>[]} */
  const results = [];
  let running = 0;
  let isStopped = false;
  let isFed = false;

  /** @param {Promise<unknown>} result */
  function enqueue(result) {
    running++;
    const onSettled = () => (running--, forWorker.open());
    result.then(onSettled, () => ((isStopped = true), onSettled()));
    results.push(result);
    forReader.open();
  }

  async function feed() {
    try {
      for await (const chunk of source) {
        if (isStopped) return;
        checkAborted(signal);
        enqueue(Promise.try(() => action(chunk, { signal })));
        while (!isStopped && (running >= concurrency || results.length >= room)) await forWorker.wait();
      }
    } catch (error) {
      enqueue(Promise.reject(error));
    } finally {
      isFed = true;
      forReader.open();
    }
  }

  feed();
  try {
    while (results.length > 0 || !isFed) {
      if (results.length === 0) {
        await forReader.wait();
        continue;
      }
      const result = await results[0];
      checkAborted(signal);
      if (result !== SKIP) yield result;
      results.shift();
      forWorker.open();
    }
  } finally {
    isStopped = true;
    forWorker.open();
  }
}

/** @param {any} stream @param {Function} fn @param {Options} options @param {(result: any, chunk: unknown) => unknown} [pick] */
function mapped(stream, fn, options, pick) {
  validateFunction(fn, 'fn');
  const signal = signalOf(options);
  const concurrency = Math.floor(options?.concurrency ?? 1);
  const highWaterMark = Math.floor(options?.highWaterMark ?? concurrency - 1);
  validateInteger(concurrency, 'options.concurrency', 1);
  validateInteger(highWaterMark, 'options.highWaterMark', 0);
  /** @type {Function} */
  const action = pick
    ? async (/** @type {unknown} */ chunk, /** @type {object} */ rest) => pick(await fn(chunk, rest), chunk)
    : fn;
  return mapInOrder(stream, action, concurrency, highWaterMark + concurrency, signal);
}

/** @param {unknown} holds @param {unknown} chunk */
const ifTrue = (holds, chunk) => (holds ? chunk : SKIP);

/** @param {any} stream @param {unknown} amount @param {Options} options @param {boolean} keepsFirst */
function split(stream, amount, options, keepsFirst) {
  const signal = signalOf(options);
  let left = Number(amount) || 0;
  if (left < 0) throw outOfRange('number', '>= 0', left);
  async function* chunks() {
    checkAborted(signal);
    for await (const chunk of stream) {
      checkAborted(signal);
      if (left-- > 0 === keepsFirst) yield chunk;
      if (keepsFirst && left <= 0) return;
    }
  }
  return Readable.from(chunks());
}

/** @param {AsyncIterable<unknown>} chunks @returns {Promise<unknown[]>} The first, if there is one. */
async function firstOf(chunks) {
  for await (const chunk of chunks) return [chunk];
  return [];
}

/** @type {Record<string, (stream: any, ...args: any[]) => unknown>} */
module.exports = {
  map: (stream, fn, options) => Readable.from(mapped(stream, fn, options)),
  filter: (stream, fn, options) => Readable.from(mapped(stream, fn, options, ifTrue)),
  drop: (stream, amount, options) => split(stream, amount, options, false),
  take: (stream, amount, options) => split(stream, amount, options, true),
  find: async (stream, fn, options) => (await firstOf(mapped(stream, fn, options, ifTrue)))[0],
  some: async (stream, fn, options) => (await firstOf(mapped(stream, fn, options, ifTrue))).length > 0,
  every: async (stream, fn, options) =>
    (await firstOf(mapped(stream, fn, options, (holds) => (holds ? SKIP : 0)))).length === 0,
  forEach: async (stream, fn, options) => void (await firstOf(mapped(stream, fn, options, () => SKIP))),

  flatMap(stream, fn, options) {
    /** @param {AsyncIterable<any>} groups */
    async function* flatten(groups) {
      for await (const group of groups) yield* group;
    }
    return Readable.from(flatten(mapped(stream, fn, options)));
  },

  compose(stream, next, options) {
    const signal = signalOf(options);
    const composed = require('./compose.js').compose(stream, next);
    return signal ? addAbortSignal(signal, composed) : composed;
  },

  async toArray(stream, options) {
    const signal = signalOf(options);
    const chunks = [];
    for await (const chunk of stream) {
      checkAborted(signal);
      chunks.push(chunk);
    }
    return chunks;
  },

  async reduce(stream, reducer, ...rest) {
    validateFunction(reducer, 'reducer');
    const signal = signalOf(rest[1]);
    if (signal?.aborted) {
      const error = aborted(signal);
      await new Promise((resolve) => finished(stream.destroy(error), resolve));
      throw error;
    }
    const controller = new AbortController();
    const options = { signal: AbortSignal.any(signal ? [signal, controller.signal] : [controller.signal]) };
    let total = rest.slice(0, 1);
    try {
      for await (const chunk of stream) {
        checkAborted(signal);
        total = [total.length === 0 ? chunk : await reducer(total[0], chunk, options)];
      }
    } finally {
      controller.abort();
    }
    if (total.length === 0)
      throw codedError(TypeError, 'ERR_MISSING_ARGS', 'Reduce of an empty stream requires an initial value');
    return total[0];
  },
};
