// What one run of a codec gave.
'use strict';
const { errors } = require('../buffer/checks.js');
const { bufferOver } = require('../buffer/create.js');
const { CODEC_ENDED, CODEC_FAILED, CODEC_OUTPUT_FULL } = binding('zlib').constants;

class Outcome {
  /** @param {[status: number, read: number, output?: ArrayBuffer, errno?: number, code?: string, message?: string]} result */
  constructor(result) {
    const status = result[0];
    this.read = result[1];
    this.output = bufferOver(result[2]);
    this.hasMore = status === CODEC_OUTPUT_FULL;
    this.ended = status === CODEC_ENDED;
    this.error =
      status === CODEC_FAILED ? Object.assign(new Error(result[5]), { errno: result[3], code: result[4] }) : undefined;
  }
}

function trailingJunk() {
  const message = 'Trailing junk found after the end of the compressed stream';
  return errors().codedError(TypeError, 'ERR_TRAILING_JUNK_AFTER_STREAM_END', message);
}

/**
 * For a run that was given all of `input`, and room for one byte more than the settings allow.
 * @param {Outcome} outcome @param {any} input @param {import('./options.js').Settings} settings
 * @returns {Error | undefined}
 */
function failureOfWhole({ error, output, read }, input, { maxOutputLength, rejectGarbageAfterEnd }) {
  if (output.length > maxOutputLength) {
    return errors().codedError(
      RangeError,
      'ERR_BUFFER_TOO_LARGE',
      `Cannot create a Buffer larger than ${maxOutputLength} bytes`,
    );
  }
  return error ?? (rejectGarbageAfterEnd && read < require('buffer').Buffer.byteLength(input) ? trailingJunk() : undefined);
}

/** @param {import('./options.js').Settings} settings */
const roomForWhole = ({ maxOutputLength }) => Math.min(maxOutputLength, 2 ** 32) + 1;

module.exports = { Outcome, failureOfWhole, roomForWhole, trailingJunk };
