// The errors of streams.
'use strict';
const { AbortError, codedError, invalidArgType } = require('../../runtime/errors.js');

/** @param {string} code @param {string} message @param {ErrorConstructor} Kind */
const fault = (code, message, Kind = Error) => codedError(Kind, `ERR_${code}`, message);

module.exports = {
  /** @param {any} [signal] */
  aborted: (signal) => new AbortError(undefined, signal && { cause: signal.reason }),
  /** @param {string} method */
  alreadyFinished: (method) => fault('STREAM_ALREADY_FINISHED', `Cannot call ${method} after a stream was finished`),
  /** @param {unknown} chunk */
  badChunk: (chunk) => invalidArgType('chunk', 'string|Buffer|TypedArray|DataView', chunk),
  calledTwice: () => fault('MULTIPLE_CALLBACK', 'Callback called multiple times'),
  cannotPipe: () => fault('STREAM_CANNOT_PIPE', 'Cannot pipe, not readable'),
  /** @param {string} method */
  destroyed: (method) => fault('STREAM_DESTROYED', `Cannot call ${method} after a stream was destroyed`),
  /** @param {string} name */
  missingMethod: (name) => fault('METHOD_NOT_IMPLEMENTED', `The ${name} method is not implemented`),
  /** @param {unknown} value */
  notAStream: (value) => invalidArgType('stream', 'ReadableStream|WritableStream|Stream', value),
  nullValue: () => fault('STREAM_NULL_VALUES', 'May not write null values to stream', TypeError),
  prematureClose: () => fault('STREAM_PREMATURE_CLOSE', 'Premature close'),
  pushAfterEnd: () => fault('STREAM_PUSH_AFTER_EOF', 'stream.push() after EOF'),
  unableToPipe: () => fault('STREAM_UNABLE_TO_PIPE', 'Cannot pipe to a closed or destroyed stream'),
  unshiftAfterEnd: () => fault('STREAM_UNSHIFT_AFTER_END_EVENT', 'stream.unshift() after end event'),
  writeAfterEnd: () => fault('STREAM_WRITE_AFTER_END', 'write after end'),

  /** @param {any} first @param {any} second @returns {unknown} One error that tells of both. */
  combined(first, second) {
    if (!first || !second || first === second) return first || second;
    if (!Array.isArray(first.errors))
      return Object.assign(new AggregateError([first, second], first.message), { code: first.code });
    first.errors.push(second);
    return first;
  },
};
