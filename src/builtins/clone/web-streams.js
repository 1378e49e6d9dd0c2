// A transferred web stream stays where it is, locked. Its twin sends each read or write to it over a line.
'use strict';
const { ReadableStream, TransformStream, WritableStream } = /** @type {any} */ (require('stream/web'));
const { describeFailure, reviveFailure } = require('../worker_threads/failure.js');
const { Line } = require('../worker_threads/line.js');

/** @typedef {import('../worker_threads/line.js').Line} Line */

/** @type {WeakMap<object, Line>} Between `save` and `release`. */
const servingLines = new WeakMap();

/** @param {any} stream @returns {any[]} */
const sidesOf = (stream) => (stream instanceof TransformStream ? [stream.readable, stream.writable] : [stream]);

/** @param {unknown} stream */
const isLocked = (stream) => sidesOf(stream).some((side) => side.locked);

/** @param {unknown} stream @param {any} writer */
function save(stream, writer) {
  return sidesOf(stream).map((side) => {
    const [serving, sent] = Line.pair();
    servingLines.set(side, serving);
    return { isReadable: side instanceof ReadableStream, id: writer.attach(sent.handle) };
  });
}

/** @param {unknown} stream */
function release(stream) {
  for (const side of sidesOf(stream)) {
    const line = /** @type {Line} */ (servingLines.get(side));
    const lock = side instanceof ReadableStream ? side.getReader() : side.getWriter();
    line.onMessage = async ({ id, method, value }) => {
      try {
        line.post({ id, value: await lock[method](method === 'write' ? value : reviveFailure(value)) });
      } catch (error) {
        line.post({ id, failure: describeFailure(error) });
      }
    };
    line.setDelivering(true);
  }
}

/** @param {Line} line @returns {(method: string, value?: unknown) => Promise<any>} Calls the reader or writer at its other end. */
function callerOn(line) {
  /** @type {Map<number, PromiseWithResolvers<unknown>>} */
  const calls = new Map();
  let lastId = 0;
  const lost = () => new Error('The thread that the stream came from has ended');
  line.onMessage = ({ id, value, failure }) => {
    if (failure) calls.get(id)?.reject(reviveFailure(failure));
    else calls.get(id)?.resolve(value);
    calls.delete(id);
    line.setReferenced(calls.size > 0);
  };
  line.onClose = () => calls.forEach(({ reject }) => reject(lost()));
  line.setDelivering(true);
  return async (method, value) => {
    if (!line.isOpen()) throw lost();
    const call = Promise.withResolvers();
    line.post({ id: ++lastId, method, value: method === 'write' ? value : describeFailure(value) });
    calls.set(lastId, call);
    line.setReferenced(true);
    return call.promise;
  };
}

/** @param {Line} line @param {boolean} isReadable */
function twinOn(line, isReadable) {
  const call = callerOn(line);
  /** @param {string} method */
  const last = (method) => (/** @type {unknown} */ reason) => call(method, reason).finally(() => line.close());
  if (!isReadable)
    return new WritableStream({
      write: (/** @type {unknown} */ chunk) => call('write', chunk),
      close: last('close'),
      abort: last('abort'),
    });
  /** @param {any} controller */
  async function pull(controller) {
    const { done, value } = await call('read');
    if (!done) return controller.enqueue(value);
    line.close();
    return controller.close();
  }
  return new ReadableStream({ pull, cancel: last('cancel') }, { highWaterMark: 0 });
}

/** @param {{ isReadable: boolean, id: number }[]} sides @param {any} reader */
function restore(sides, reader) {
  const [first, writable] = sides.map(({ isReadable, id }) => twinOn(new Line(reader.attachments[id]), isReadable));
  if (writable === undefined) return first;
  return Object.defineProperties(new TransformStream(), { readable: { value: first }, writable: { value: writable } });
}

module.exports = { isLocked, release, restore, save };
