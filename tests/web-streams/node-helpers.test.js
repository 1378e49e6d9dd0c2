// node:stream's helpers see the state of web streams, whose errors carry Node's codes.
'use strict';
const assert = require('node:assert');
const { addAbortSignal, isDisturbed, isErrored, isReadable, promises } = require('node:stream');
const { run } = require('../support.js');

run(async () => {
  const controller = new AbortController();
  const stream = addAbortSignal(controller.signal, new ReadableStream({ start: (output) => output.enqueue(1) }));
  const finished = promises.finished(stream);
  const state = () => [isReadable(stream), isDisturbed(stream), isErrored(stream)];
  assert.deepStrictEqual(state(), [true, false, false]);
  await stream.getReader().read();
  assert.throws(() => stream.getReader(), { name: 'TypeError', code: 'ERR_INVALID_STATE' });
  controller.abort();
  await assert.rejects(finished, { name: 'AbortError' });
  assert.deepStrictEqual(state(), [false, true, true]);
});
