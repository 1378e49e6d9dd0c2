'use strict';
const assert = require('node:assert');
const { once } = require('node:events');
const { Worker } = require('node:worker_threads');
const { run } = require('../support.js');

const PRELUDE = `const { Worker, MessageChannel, parentPort, workerData } = require('node:worker_threads');`;
const start = (source, options) => new Worker(PRELUDE + source, { eval: true, ...options });

run(async () => {
  // Nothing of a program runs after its exit.
  const ran = new Int32Array(new SharedArrayBuffer(4));
  const exits = start('process.nextTick(() => workerData[0]++); try { process.exit(2); } finally { workerData[0]++; }', {
    workerData: ran,
  });
  assert.deepStrictEqual([await once(exits, 'exit'), ran[0]], [[2], 0]);

  // A port in a message that was never read is closed, however deep it lies.
  const { port1, port2 } = new MessageChannel();
  let outer = port2;
  for (let i = 0; i < 20_000; i++) {
    const channel = new MessageChannel();
    channel.port1.postMessage(outer, [outer]);
    channel.port1.close();
    outer = channel.port2;
  }
  const closed = once(port1.on('message', assert.fail), 'close');
  const deaf = start('setInterval(() => {}, 1000)');
  deaf.postMessage(outer, [outer]);
  await deaf.terminate();
  await closed;

  // Its own workers and pools end with it, and so does a script under a timeout.
  const parent = start(
    `new Worker('for (;;);', { eval: true });
    new (require('gyre:pool'))({ filename: workerData }).run(null, { name: 'spin' });
    for (;;) try { require('node:vm').runInNewContext('ready(); for (;;);', { ready: () => parentPort.postMessage(0) }, { timeout: 60000 }); } catch {}`,
    { workerData: require.resolve('./fixtures/tasks.js') },
  );
  await once(parent, 'message');
  assert.strictEqual(await parent.terminate(), 1);

  const hoarder = start('const all = []; for (;;) all.push({ n: all.length });', {
    resourceLimits: { maxOldGenerationSizeMb: 16 },
  });
  assert.strictEqual((await once(hoarder, 'error'))[0].code, 'ERR_WORKER_OUT_OF_MEMORY');
});
