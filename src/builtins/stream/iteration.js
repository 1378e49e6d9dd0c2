// Between readables and iterators.
'use strict';
const { nextTick } = require('../../runtime/dispatch.js');

const faults = () => require('./faults.js');

/** @param {any} stream @param {{ destroyOnReturn?: boolean }} [options] */
async function* chunksOf(stream, options) {
  const { destroy, finished } = require('./finished.js');
  /** @type {((value?: unknown) => void) | undefined} */
  let wake;
  /** @type {unknown} Null once the stream has ended well. */
  let outcome;
  const onReadable = () => wake?.();
  /** @param {(value?: unknown) => void} resolve */
  const sleep = (resolve) => void (wake = resolve);

  stream.on('readable', onReadable);
  const stopWatching = finished(stream, { writable: false }, (/** @type {unknown} */ error) => {
    outcome = error ? faults().combined(error, outcome) : null;
    wake?.();
  });
  try {
    for (;;) {
      const chunk = stream.destroyed ? null : stream.read();
      if (chunk !== null) yield chunk;
      else if (outcome === null) return;
      else if (outcome) throw outcome;
      else await new Promise(sleep);
    }
  } catch (error) {
    throw (outcome = faults().combined(error, outcome));
  } finally {
    if ((outcome || options?.destroyOnReturn !== false) && (outcome === undefined || stream._readableState.autoDestroy)) {
      destroy(stream, null);
    } else {
      stream.off('readable', onReadable);
      stopWatching();
    }
  }
}

/** @param {any} source @param {object} [options] */
function iterate(source, options) {
  const stream =
    typeof source.read === 'function' ? source : require('./classic.js').readableAround(source, { objectMode: true });
  return Object.assign(chunksOf(stream, options), { stream });
}

/** Tells an iterator that no more is wanted of it. @param {any} iterator @param {unknown} error */
async function closeIterator(iterator, error) {
  if (error != null && typeof iterator.throw === 'function') {
    const { value, done } = await iterator.throw(error);
    await value;
    if (done) return;
  }
  if (typeof iterator.return === 'function') await (await iterator.return()).value;
}

/** @param {any} Type Readable or Duplex. @param {any} iterable @param {object} [options] */
function from(Type, iterable, options) {
  if (typeof iterable === 'string' || iterable instanceof require('buffer').Buffer) {
    /** @this {any} */
    function read() {
      this.push(iterable);
      this.push(null);
    }
    return new Type({ objectMode: true, ...options, read });
  }
  const isAsync = Boolean(iterable?.[Symbol.asyncIterator]);
  if (!isAsync && !iterable?.[Symbol.iterator])
    throw require('../../runtime/errors.js').invalidArgType('iterable', 'Iterable', iterable);
  const iterator = iterable[isAsync ? Symbol.asyncIterator : Symbol.iterator]();
  const stream = new Type({ objectMode: true, highWaterMark: 1, ...options });
  let isPulling = false;

  /** @param {unknown} value @returns {boolean} Whether to go on. */
  function deliver(value) {
    if (value === null) throw faults().nullValue();
    return (isPulling = stream.push(value));
  }

  /** Awaits only what has to be awaited, so that an array is read with no pause. */
  async function pull() {
    try {
      for (;;) {
        const { value, done } = isAsync ? await iterator.next() : iterator.next();
        if (done) return void stream.push(null);
        if (!deliver(!isAsync && typeof value?.then === 'function' ? await value : value)) return undefined;
      }
    } catch (error) {
      return void stream.destroy(error);
    }
  }

  stream._read = () => {
    if (isPulling) return;
    isPulling = true;
    pull();
  };
  stream._destroy = (/** @type {unknown} */ error, /** @type {Function} */ callback) =>
    void closeIterator(iterator, error).then(
      () => nextTick(callback, error),
      (failure) => nextTick(callback, failure || error),
    );
  return stream;
}

module.exports = { from, iterate };
