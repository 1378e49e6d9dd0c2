// Streams of the first kind, which only emit 'data' and 'end' and may offer pause() and resume().
'use strict';
const { hearErrorsFirst } = require('./pipe.js');
const { fail } = require('./side.js');

/** @param {any} source @param {any} destination @param {{ end?: boolean }} [options] */
function pipe(source, destination, options) {
  let isOver = false;
  /** @param {string} method */
  const concludeWith = (method) => () => {
    if (isOver) return;
    isOver = true;
    destination[method]?.();
  };
  const onData = (/** @type {unknown} */ chunk) =>
    destination.writable && destination.write(chunk) === false && source.pause?.();
  /** @type {[emitter: any, name: string, listener: Function][]} */
  const links = [
    [source, 'data', onData],
    [destination, 'drain', () => source.readable && source.resume?.()],
  ];
  if (!destination._isStdio && options?.end !== false) {
    links.push([source, 'end', concludeWith('end')], [source, 'close', concludeWith('destroy')]);
  }
  links.push([source, 'end', undo], [source, 'close', undo], [destination, 'close', undo]);

  function undo() {
    for (const [emitter, name, listener] of links) emitter.removeListener(name, listener);
    for (const emitter of [source, destination]) emitter.removeListener('error', onError);
  }
  /** @this {any} @param {unknown} error */
  function onError(error) {
    undo();
    if (this.listenerCount?.('error') === 0) this.emit('error', error);
  }

  for (const [emitter, name, listener] of links) emitter.on(name, listener);
  for (const emitter of [source, destination]) hearErrorsFirst(emitter, onError);
  destination.emit('pipe', source);
  return destination;
}

/** @param {any} readable @param {any} source */
function wrap(readable, source) {
  let isPaused = false;
  source.on('data', (/** @type {unknown} */ chunk) => {
    if (readable.push(chunk) || !source.pause) return;
    isPaused = true;
    source.pause();
  });
  source.on('end', () => readable.push(null));
  source.on('error', (/** @type {unknown} */ error) => fail(readable, error));
  for (const name of ['close', 'destroy']) source.on(name, () => readable.destroy());
  readable._read = () => {
    if (!isPaused || !source.resume) return;
    isPaused = false;
    source.resume();
  };
  for (const [name, member] of Object.entries(source)) {
    if (readable[name] === undefined && typeof member === 'function') readable[name] = member.bind(source);
  }
  return readable;
}

/** @param {any} source @param {object} [options] */
function readableAround(source, options) {
  return new (require('stream').Readable)({
    objectMode: source.readableObjectMode ?? source.objectMode ?? true,
    ...options,
    /** @param {unknown} error @param {Function} callback */
    destroy(error, callback) {
      require('./finished.js').destroy(source, error);
      callback(error);
    },
  }).wrap(source);
}

module.exports = { pipe, readableAround, wrap };
