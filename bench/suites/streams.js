'use strict';
const { once } = require('node:events');
const { createInterface } = require('node:readline');
const { PassThrough, Readable, Writable } = require('node:stream');
const { pipeline } = require('node:stream/promises');

const chunk = Buffer.from(`${'x'.repeat(63)}\n`.repeat(16));

function source(count, objectMode = false) {
  return new Readable({
    objectMode,
    read() {
      this.push(count-- > 0 ? chunk : null);
    },
  });
}

const sink = () => new Writable({ write: (_chunk, _encoding, done) => done() });

module.exports = {
  'pipe 1,000,000 chunks through a transform': () => pipeline(source(1_000_000), new PassThrough(), sink()),
  async 'iterate over 500,000 objects'() {
    for await (const _ of source(500_000, true));
  },
  async 'make, read and close 100,000 short streams'() {
    for (let i = 0; i < 100_000; i++) await new Promise((resolve) => source(1).resume().on('close', resolve));
  },
  async 'run 20,000 short pipelines'() {
    for (let i = 0; i < 20_000; i++) await pipeline(source(1), sink());
  },
  'split 1,600,000 lines with readline': () =>
    once(
      createInterface({ input: source(100_000) }).on('line', () => {}),
      'close',
    ),
};
