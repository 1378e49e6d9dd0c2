// Files as the web's types.
'use strict';
const { codedError } = require('../../runtime/errors.js');
const { validateObject, validateString } = require('../../runtime/validate.js');
const { toPath } = require('./arguments.js');

const CHUNK_SIZE = 16384;

/** @param {any} handle A FileHandle. @param {boolean} autoClose */
function webStreamOf(handle, autoClose) {
  let ended = false;
  /** @param {any} controller */
  function end(controller) {
    if (ended) return;
    ended = true;
    controller.close();
    controller.byobRequest?.respond(0);
  }
  return new /** @type {any} */ (require('stream/web')).ReadableStream({
    type: 'bytes',
    start: (/** @type {any} */ controller) => void handle.once('close', () => end(controller)),
    /** @param {any} controller */
    async pull(controller) {
      // A buffer that a job has used can no longer be handed over, so the stream gets a copy.
      const { bytesRead, buffer } = await handle.read(new Uint8Array(controller.byobRequest?.view.byteLength ?? CHUNK_SIZE));
      if (ended) return;
      if (bytesRead > 0) return controller.enqueue(buffer.slice(0, bytesRead));
      if (autoClose) await handle.close();
      end(controller);
    },
    async cancel() {
      ended = true;
      if (autoClose) await handle.close();
    },
  });
}

/** @param {unknown} path @param {any} options */
function openAsBlobSync(path, options = {}) {
  validateObject(options, 'options');
  const type = options.type || '';
  validateString(type, 'options.type');
  const file = toPath(path);
  if (!binding('fs').exists(file)) throw codedError(TypeError, 'ERR_INVALID_ARG_VALUE', 'Unable to open file as blob');
  return require('../blob/index.js').blobOfFile(file, type);
}

/** @param {unknown} path @param {unknown} [options] */
const openAsBlob = (path, options) => Promise.resolve(openAsBlobSync(path, options));

module.exports = { openAsBlob, openAsBlobSync, webStreamOf };
