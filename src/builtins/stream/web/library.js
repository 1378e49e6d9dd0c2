// The streams library's classes, made to show themselves as Node's do and to work with node:stream's helpers.
// This is the only script that reads the library's own fields.
'use strict';
const { INSPECT, inspectAs } = require('../../web/interface.js');
const streams = require('web-streams-polyfill');

const { ReadableStream, WritableStream, ReadableByteStreamController } = streams;

/** @type {Record<string, (object: any) => object>} */
const SHOWN = {
  ReadableStream: (stream) => ({ locked: stream.locked, state: stream._state, supportsBYOB: isByteStream(stream) }),
  WritableStream: (stream) => ({ locked: stream.locked, state: stream._state }),
  TransformStream: ({ readable, writable, _backpressure }) => ({ readable, writable, backpressure: _backpressure }),
  ReadableStreamDefaultReader: (reader) => ({
    stream: reader._ownerReadableStream,
    readRequests: reader._readRequests.length,
    close: reader.closed,
  }),
  ReadableStreamBYOBReader: (reader) => ({
    stream: reader._ownerReadableStream,
    readIntoRequests: reader._readIntoRequests.length,
    close: reader.closed,
  }),
  WritableStreamDefaultWriter: (writer) => ({
    stream: writer._ownerWritableStream,
    close: writer.closed,
    ready: writer.ready,
    desiredSize: writer._ownerWritableStream ? writer.desiredSize : null,
  }),
  ReadableStreamBYOBRequest: (request) => ({ view: request.view, controller: request._associatedReadableByteStreamController }),
  ReadableStreamDefaultController: () => ({}),
  ReadableByteStreamController: () => ({}),
  WritableStreamDefaultController: (controller) => ({ stream: controller._controlledWritableStream }),
  TransformStreamDefaultController: (controller) => ({ stream: controller._controlledTransformStream }),
  ByteLengthQueuingStrategy: ({ highWaterMark }) => ({ highWaterMark }),
  CountQueuingStrategy: ({ highWaterMark }) => ({ highWaterMark }),
};

/** @param {any} stream */
const isByteStream = (stream) => stream._readableStreamController instanceof ReadableByteStreamController;

for (const [name, fieldsOf] of Object.entries(SHOWN)) {
  /** @this {object} @param {number} depth @param {object} options */
  function inspect(depth, options) {
    return depth < 0 ? `[${name}]` : inspectAs(this, fieldsOf(this), depth, options);
  }
  Object.defineProperty(streams[name].prototype, INSPECT, { value: inspect, writable: true, configurable: true });
}

/** @type {WeakMap<object, { promise: Promise<unknown> }>} */
const endings = new WeakMap();

/** @param {any} stream @returns What settles when the stream closes or fails. It takes no lock. */
function endingOf(stream) {
  const known = endings.get(stream);
  if (known) return known;
  const { promise, resolve, reject } = Promise.withResolvers();
  let state = stream._state;
  // The library stores the error after it has changed the state.
  const settle = () => (state === 'errored' ? reject(stream._storedError) : state === 'closed' && resolve(undefined));
  const change = (/** @type {string} */ next) => {
    state = next;
    Promise.resolve().then(settle);
  };
  Object.defineProperty(stream, '_state', { get: () => state, set: change });
  promise.catch(() => {});
  settle();
  endings.set(stream, { promise });
  return { promise };
}

/** @param {Function} type @param {Record<string, (stream: any) => unknown>} getters By their symbols' names. */
function defineStreamHooks(type, getters) {
  getters['stream.errored'] = (stream) => stream._state === 'errored';
  getters['webstream.isClosedPromise'] = endingOf;
  getters['webstream.controllerErrorFunction'] = (stream) => (/** @type {unknown} */ error) =>
    (stream._readableStreamController ?? stream._writableStreamController).error(error);
  for (const [name, read] of Object.entries(getters)) {
    Object.defineProperty(type.prototype, Symbol.for(`nodejs.${name}`), {
      configurable: true,
      get() {
        return Object.hasOwn(this, '_state') ? read(this) : undefined;
      },
    });
  }
}

defineStreamHooks(ReadableStream, {
  'stream.disturbed': (stream) => stream._disturbed,
  'stream.readable': (stream) => stream._state === 'readable',
});
defineStreamHooks(WritableStream, { 'stream.writable': (stream) => stream._state === 'writable' });

// The library takes only objects.
const { from } = ReadableStream;
ReadableStream.from = (/** @type {unknown} */ iterable) => from(typeof iterable === 'string' ? Object(iterable) : iterable);

/** @type {any} */
const classes = Object.fromEntries(Object.keys(SHOWN).map((name) => [name, streams[name]]));

module.exports = classes;
