// Sources, transforms and sinks with random sizes, limits and delays.
'use strict';
const assert = require('node:assert');
const { Duplex, PassThrough, Readable, Transform, Writable, compose } = require('node:stream');
const { pipeline } = require('node:stream/promises');
const { run, seeded } = require('../support.js');

const random = seeded(11);
const upTo = (most) => Math.floor(random() * (most + 1));
const pick = (items) => items[upTo(items.length - 1)];
const sometime = (action) => pick([(now) => now(), process.nextTick, queueMicrotask, setImmediate])(action);
const limits = () => ({ highWaterMark: pick([1, 16, 500, 65536]) });
const data = Buffer.from('aé€😀'.repeat(300));

function source() {
  let at = 0;
  const next = () => (at < data.length ? data.subarray(at, (at += 1 + upTo(90))) : null);
  const stream = new Readable({ ...limits(), read: () => sometime(() => stream.push(next())) });
  return stream;
}

const middles = [
  () => new PassThrough(limits()),
  () => new PassThrough({ ...limits(), encoding: 'utf8' }),
  () => new Transform({ ...limits(), transform: (chunk, _, done) => sometime(() => done(null, chunk)) }),
  () => compose(new PassThrough(limits()), new PassThrough(limits())),
  () => Duplex.fromWeb(Duplex.toWeb(new PassThrough(limits()))),
  () => new TransformStream(),
  () =>
    async function* (chunks) {
      yield* chunks;
    },
];

function sink(chunks) {
  const writev = (writes, done) => (chunks.push(...writes.map(({ chunk }) => chunk)), sometime(done));
  return new Writable({ ...limits(), ...pick([{ writev }, { write: (chunk, _, done) => writev([{ chunk }], done) }]) });
}

async function readInSizes(stream) {
  const chunks = [];
  stream.on('readable', () => {
    for (let chunk; (chunk = stream.read(1 + upTo(200))) !== null;) {
      const kept = 1 + upTo(chunk.length - 1);
      chunks.push(chunk.subarray(0, kept));
      stream.unshift(chunk.subarray(kept));
    }
  });
  await require('node:events').once(stream, 'end');
  return chunks;
}

run(async () => {
  for (let i = 0; i < 150; i++) {
    const chunks = [];
    await pipeline(source(), ...Array.from({ length: upTo(3) }, () => pick(middles)()), sink(chunks));
    assert.deepStrictEqual(Buffer.concat(chunks), data);
    assert.deepStrictEqual(Buffer.concat(await readInSizes(source())), data);
  }
});
