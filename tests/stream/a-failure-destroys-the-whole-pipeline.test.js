'use strict';
const assert = require('node:assert');
const { PassThrough, Readable, Writable, duplexPair } = require('node:stream');
const { text } = require('node:stream/consumers');
const { pipeline } = require('node:stream/promises');
const { run } = require('../support.js');

function endless() {
  const source = new Readable({ read: () => setImmediate(() => source.push('x')) });
  return [source, new PassThrough(), new Writable({ write: (_, __, done) => done() })];
}

run(async () => {
  for (const at of [0, 1, 2]) {
    const [streams, failure] = [endless(), new Error(`stage ${at}`)];
    setImmediate(() => streams[at].destroy(failure));
    await assert.rejects(pipeline(streams), (error) => error === failure);
    assert(streams.every((stream) => stream.destroyed));
  }

  const streams = endless();
  const controller = new AbortController();
  setImmediate(() => controller.abort('enough'));
  await assert.rejects(pipeline(streams, { signal: controller.signal }), { name: 'AbortError', cause: 'enough' });
  assert(streams.every((stream) => stream.destroyed));

  const [near, far] = duplexPair();
  near.end('hello');
  assert.strictEqual(await text(far), 'hello');

  const doubled = Readable.from([3, 1, 2]).map((n) => new Promise((resolve) => setTimeout(resolve, n, n * 2)), {
    concurrency: 3,
  });
  assert.deepStrictEqual(await doubled.filter((n) => n > 2).toArray(), [6, 4]);
});
