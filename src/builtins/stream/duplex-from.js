// Duplex.from: a duplex made of whatever can give or take chunks.
'use strict';
const { nextTick } = require('../../runtime/dispatch.js');
const { invalidArgType, invalidReturnValue } = require('../../runtime/errors.js');
const { bridge } = require('./bridge.js');
const { Duplex } = require('./duplex.js');
const faults = require('./faults.js');
const { destroy, finished } = require('./finished.js');
const { from } = require('./iteration.js');
const status = require('./status.js');

const ACCEPTED =
  'Blob|ReadableStream|WritableStream|Stream|Iterable|AsyncIterable|Function|{ readable, writable } pair|Promise';

/** @param {{ readable?: any, writable?: any }} pair */
function joinPair({ readable: source, writable: target }) {
  const { Readable, Writable } = require('stream');
  if (status.isWebReadable(source)) source = Readable.fromWeb(source);
  else if (source && typeof source.read !== 'function') source = Readable.wrap(source);
  if (status.isWebWritable(target)) target = Writable.fromWeb(target);
  const readable = status.isReadable(source) ? source : undefined;
  const writable = status.isWritable(target) ? target : undefined;
  return bridge({ readable, writable }, (report) => {
    const watched = [writable, readable].filter(Boolean);
    let left = watched.length;
    for (const stream of watched) {
      finished(stream, { readable: stream === readable, writable: stream === writable }, (/** @type {unknown} */ error) => {
        if (error) for (const other of watched) destroy(other, error);
        if (--left === 0 || error) report(error);
      });
    }
    if (left === 0) nextTick(report);
  });
}

/** Writes, as an async iterable. Each is answered when the next is asked for. */
class Inlet {
  /** @type {PromiseWithResolvers<{ chunk?: unknown, done: boolean, callback?: Function }>} */
  #next = Promise.withResolvers();
  controller = new (require('../web/abort.js').AbortController)();

  async *chunks() {
    const { signal } = this.controller;
    for (;;) {
      const { chunk, done, callback } = await this.#next.promise;
      this.#next = Promise.withResolvers();
      if (callback) nextTick(callback);
      if (signal.aborted) throw faults.aborted(signal);
      if (done) return;
      yield chunk;
    }
  }

  /** The stream options that feed it. */
  options = {
    objectMode: true,
    /** @type {(chunk: unknown, encoding: string, callback: Function) => void} */
    write: (chunk, _encoding, callback) => this.#next.resolve({ chunk, done: false, callback }),
    /** @type {(callback: Function) => void} */
    final: (callback) => this.#next.resolve({ done: true, callback }),
  };

  close() {
    this.controller.abort();
    this.#next.resolve({ done: true });
  }
}

/** @param {Function} body @param {string} name */
function fromFunction(body, name) {
  const inlet = new Inlet();
  const output = body(inlet.chunks(), { signal: inlet.controller.signal });
  if (status.hasReadingSide(output) && status.hasWritingSide(output)) return output;
  const then = output?.then;
  if (!status.isIterable(output) && typeof then !== 'function')
    throw invalidReturnValue('Iterable, AsyncIterable or AsyncFunction', name, output);
  const duplex = status.isIterable(output) ? from(Duplex, output, inlet.options) : sinkFor(output, inlet);
  const { _destroy } = duplex;
  duplex._destroy = (/** @type {unknown} */ error, /** @type {Function} */ callback) => {
    inlet.close();
    _destroy(error, callback);
  };
  return duplex;
}

/** @param {PromiseLike<unknown>} work It settles when the function has taken all it wants. @param {Inlet} inlet */
function sinkFor(work, inlet) {
  const done = Promise.resolve(work).then((result) => {
    if (result != null) throw invalidReturnValue('nully', 'body', result);
  });
  const duplex = new /** @type {any} */ (Duplex)({
    ...inlet.options,
    readable: false,
    /** @param {Function} callback */
    final(callback) {
      inlet.options.final(() => {});
      done.then(
        () => nextTick(callback, null),
        () => {},
      );
    },
  });
  done.catch((error) => destroy(duplex, error));
  return duplex;
}

/** @param {PromiseLike<unknown>} promise */
function fromPromise(promise) {
  const duplex = new /** @type {any} */ (Duplex)({ objectMode: true, writable: false, read() {} });
  promise.then(
    (value) => {
      if (value != null) duplex.push(value);
      duplex.push(null);
    },
    (error) => destroy(duplex, error),
  );
  return duplex;
}

/** @param {any} body @param {string} name @returns {any} */
function duplexFrom(body, name) {
  const [gives, takes] = [status.hasReadingSide(body), status.hasWritingSide(body)];
  if (takes && typeof body.pipe === 'function' && body._readableState) return body;
  if (gives || status.isWebReadable(body)) return joinPair({ readable: body });
  if (takes || status.isWebWritable(body)) return joinPair({ writable: body });
  if (status.isNodeStream(body)) return joinPair({});
  if (typeof body === 'function') return fromFunction(body, name);
  if (body instanceof require('buffer').Blob) return fromPromise(body.arrayBuffer());
  if (status.isIterable(body)) return from(Duplex, body, { objectMode: true, writable: false });
  if (typeof body?.readable === 'object' || typeof body?.writable === 'object') {
    /** @param {any} end @param {(end: any) => boolean} isUsable */
    const usable = (end, isUsable) => (!end || isUsable(end) || status.isWebStream(end) ? end : duplexFrom(end, name));
    return joinPair({
      readable: usable(body.readable, status.hasReadingSide),
      writable: usable(body.writable, status.hasWritingSide),
    });
  }
  if (typeof body?.then === 'function') return fromPromise(body);
  throw invalidArgType(name, ACCEPTED, body);
}

module.exports = { duplexFrom };
