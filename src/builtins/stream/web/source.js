// A ReadableStream of bytes over one of gyre's own sources.
'use strict';
const streams = require('./library.js');

/**
 * @typedef {object} ByteSource
 * @property {() => Uint8Array | undefined | Promise<Uint8Array | undefined>} read Gives up a chunk that is not empty, and its
 *   whole buffer with it; undefined at the end.
 * @property {(reason: unknown) => void} [cancel]
 * @property {(controller: { error(reason: unknown): void }) => void} [start] For a source that can fail between reads.
 */

/** @param {ByteSource} source */
function streamOf(source) {
  let isCancelled = false;
  return new streams.ReadableStream({
    type: 'bytes',
    start: (/** @type {any} */ controller) => source.start?.(controller),
    async pull(/** @type {any} */ controller) {
      const chunk = await source.read();
      if (isCancelled) return;
      if (chunk !== undefined) return controller.enqueue(chunk);
      controller.close();
      controller.byobRequest?.respond(0);
    },
    cancel(/** @type {unknown} */ reason) {
      isCancelled = true;
      source.cancel?.(reason);
    },
  });
}

module.exports = { streamOf };
