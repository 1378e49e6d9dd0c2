// readable.pipe(): moves chunks to a destination, and holds the source back while any destination is full.
'use strict';
const { nextTick } = require('../../runtime/dispatch.js');
const { fail } = require('./side.js');

/** Emitters from before prependListener have no such method. @param {any} emitter @param {Function} listener */
function hearErrorsFirst(emitter, listener) {
  if (typeof emitter.prependListener === 'function') return void emitter.prependListener('error', listener);
  if (emitter._events?.error) emitter._events.error = [listener, emitter._events.error].flat();
  else emitter.on('error', listener);
}

/** @param {any} state @param {unknown} destination @returns {boolean} Whether no destination is full any more. */
function noteDrained(state, destination) {
  if (state.awaitDrainWriters === destination) state.awaitDrainWriters = null;
  else if (state.multiAwaitDrain) state.awaitDrainWriters.delete(destination);
  return !state.awaitDrainWriters || state.awaitDrainWriters.size === 0;
}

/** @param {any} source @param {any} destination @param {{ end?: boolean }} [options] */
function pipe(source, destination, options) {
  const state = source._readableState;
  if (state.pipes.length === 1 && !state.multiAwaitDrain) {
    state.multiAwaitDrain = true;
    state.awaitDrainWriters = new Set(state.awaitDrainWriters ? [state.awaitDrainWriters] : []);
  }
  state.pipes.push(destination);
  let isOpen = true;
  let hearsDrain = false;

  const unpipe = () => source.unpipe(destination);
  const onEnd = options?.end === false || destination._isStdio ? unpipe : () => destination.end();

  function onDrain() {
    if (noteDrained(state, destination) && source.listenerCount('data') > 0) source.resume();
  }

  function holdBack() {
    if (!isOpen) return;
    if (state.pipes.length === 1 && state.pipes[0] === destination) {
      state.awaitDrainWriters = destination;
      state.multiAwaitDrain = false;
    } else if (state.pipes.includes(destination)) {
      state.awaitDrainWriters.add(destination);
    }
    source.pause();
    if (!hearsDrain) destination.on('drain', onDrain);
    hearsDrain = true;
  }

  /** @param {unknown} chunk */
  function onData(chunk) {
    try {
      if (destination.write(chunk) === false) holdBack();
    } catch (error) {
      if (typeof destination.destroy !== 'function') throw error;
      destination.destroy(error);
    }
  }

  /** The pipe's listener must not swallow an error that nobody else hears. @param {unknown} error */
  function onError(error) {
    unpipe();
    destination.removeListener('error', onError);
    if (destination.listenerCount('error') > 0) return;
    const side = destination._writableState ?? destination._readableState;
    if (side && !side.errorEmitted) fail(destination, error);
    else destination.emit('error', error);
  }

  /** A source may be piped to one destination twice; one 'unpipe' undoes one. @param {unknown} from @param {any} note */
  function onUnpipe(from, note) {
    if (from !== source || note?.hasUnpiped !== false) return;
    note.hasUnpiped = true;
    isOpen = false;
    const listeners = { close: unpipe, finish: unpipe, drain: onDrain, error: onError, unpipe: onUnpipe };
    for (const [name, listener] of Object.entries(listeners)) destination.removeListener(name, listener);
    source.removeListener('end', onEnd);
    source.removeListener('data', onData);
    // The 'drain' that other destinations wait for will not come.
    if (hearsDrain && state.awaitDrainWriters && (destination._writableState?.needDrain ?? true)) onDrain();
  }

  if (state.endEmitted) nextTick(onEnd);
  else source.once('end', onEnd);
  destination.on('unpipe', onUnpipe);
  source.on('data', onData);
  hearErrorsFirst(destination, onError);
  destination.once('close', unpipe);
  destination.once('finish', unpipe);
  destination.emit('pipe', source);
  if (destination.writableNeedDrain === true) holdBack();
  else if (!state.flowing) source.resume();
  return destination;
}

module.exports = { hearErrorsFirst, pipe };
