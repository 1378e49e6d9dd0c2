// What kind of stream a value is, and how far it has come. These work on streams from packages too, so null means "cannot tell".
'use strict';

/** @typedef {(stream: any) => boolean} Test */
/** @typedef {(stream: any) => boolean | null} Guess */

// How streams of other kinds, the web's among them, answer.
const [kDestroyed, kDisturbed, kErrored, kReadable, kWritable] = [
  'destroyed',
  'disturbed',
  'errored',
  'readable',
  'writable',
].map((name) => Symbol.for(`nodejs.stream.${name}`));

/** @param {any} value @param {string} name */
const can = (value, name) => typeof value?.[name] === 'function';

/** @type {Test} */
const isNodeStream = (value) =>
  Boolean(value?._readableState || value?._writableState) || (can(value, 'on') && (can(value, 'write') || can(value, 'pipe')));

/** @type {Test} */
function hasReadingSide(stream) {
  if (!can(stream, 'pipe') || !can(stream, 'on')) return false;
  return !stream._writableState || (Boolean(stream._readableState) && stream._readableState.readable !== false);
}

/** @type {Test} */
const hasWritingSide = (stream) =>
  can(stream, 'write') && can(stream, 'on') && (!stream._readableState || stream._writableState?.writable !== false);

/** @type {Test} */
const isWebReadable = (value) =>
  !isNodeStream(value) && can(value, 'pipeThrough') && can(value, 'getReader') && can(value, 'cancel');
/** @type {Test} */
const isWebWritable = (value) => !isNodeStream(value) && can(value, 'getWriter') && can(value, 'abort');
/** @type {Test} */
const isWebTransform = (value) => !isNodeStream(value) && isWebReadable(value?.readable) && isWebWritable(value.writable);
/** @type {Test} */
const isWebStream = (value) => isWebReadable(value) || isWebWritable(value) || isWebTransform(value);

/** @type {Test} */
const isIterable = (value) =>
  typeof value?.[Symbol.asyncIterator] === 'function' || typeof value?.[Symbol.iterator] === 'function';

/** @type {Test} */
const isClientRequest = (stream) => Boolean(stream?.setHeader) && can(stream, 'abort');
/** @type {Test} */
const isServerRequest = (stream) => typeof stream._dumped === 'boolean' && stream.req?.upgradeOrConnect === undefined;
/** @type {Test} */
const isOutgoingMessage = (stream) => typeof stream._closed === 'boolean' && can(stream, 'setHeader');

/** @param {any} stream */
const eitherSide = (stream) => stream._writableState || stream._readableState;

/** @type {Guess} */
const isDestroyed = (stream) =>
  isNodeStream(stream) ? Boolean(stream.destroyed || stream[kDestroyed] || eitherSide(stream)?.destroyed) : null;

/** @type {Guess} */
function isClosed(stream) {
  if (typeof stream.closed === 'boolean') return stream.closed;
  if (typeof eitherSide(stream)?.closed === 'boolean')
    return Boolean(stream._writableState?.closed || stream._readableState?.closed);
  return isOutgoingMessage(stream) ? stream._closed : null;
}

/** @param {any} stream @param {boolean} emitted False if it is enough that nothing is left to read. @returns {boolean | null} */
function hasEnded(stream, emitted) {
  if (!hasReadingSide(stream)) return null;
  const state = stream._readableState;
  if (state?.errored) return false;
  if (typeof state?.endEmitted !== 'boolean') return null;
  return state.endEmitted || (!emitted && state.ended === true && state.length === 0);
}

/** @param {any} stream @param {boolean} emitted False if it is enough that nothing is left to write. @returns {boolean | null} */
function hasFinished(stream, emitted) {
  if (!hasWritingSide(stream)) return null;
  if (stream.writableFinished === true) return true;
  const state = stream._writableState;
  if (state?.errored) return false;
  if (typeof state?.finished !== 'boolean') return null;
  return state.finished || (!emitted && state.ended === true && state.length === 0);
}

/** @type {Guess} */
function isReadable(stream) {
  if (stream?.[kReadable] != null) return stream[kReadable];
  if (typeof stream?.readable !== 'boolean') return null;
  return !isDestroyed(stream) && hasReadingSide(stream) && stream.readable && !hasEnded(stream, true);
}

/** @type {Guess} */
function isWritable(stream) {
  if (stream?.[kWritable] != null) return stream[kWritable];
  if (typeof stream?.writable !== 'boolean') return null;
  return (
    !isDestroyed(stream) && hasWritingSide(stream) && stream.writable && !stream.writableEnded && !stream._writableState?.ended
  );
}

/** @type {Test} */
const isDisturbed = (stream) => Boolean(stream && (stream[kDisturbed] ?? (stream.readableDidRead || stream.readableAborted)));

/** @type {Test} */
function isErrored(stream) {
  const sides = [stream?._readableState, stream?._writableState];
  return Boolean(stream?.[kErrored] ?? sides.some((side) => side?.errored || side?.errorEmitted));
}

module.exports = {
  eitherSide,
  hasEnded,
  hasFinished,
  hasReadingSide,
  hasWritingSide,
  isClientRequest,
  isClosed,
  isDestroyed,
  isDisturbed,
  isErrored,
  isIterable,
  isNodeStream,
  isOutgoingMessage,
  isReadable,
  isServerRequest,
  isWebReadable,
  isWebStream,
  isWebTransform,
  isWebWritable,
  isWritable,
};
