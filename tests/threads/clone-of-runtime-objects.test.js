'use strict';
const assert = require('node:assert');
const crypto = require('node:crypto');
const { once } = require('node:events');
const fs = require('node:fs');
const net = require('node:net');
const { Worker } = require('node:worker_threads');
const { run } = require('../support.js');

const ECHO = `const { parentPort } = require('node:worker_threads');
parentPort.on('message', ({ value, moves }) => parentPort.postMessage(value, moves ? [value] : []));`;
const ANSWER_WASM = '0061736d010000000105016000017f03020100070501016600000a06010400412a0b';

run(async () => {
  const worker = new Worker(ECHO, { eval: true });
  async function echo(value, moves = false) {
    worker.postMessage({ value, moves }, moves ? [value] : []);
    return (await once(worker, 'message'))[0];
  }

  const file = await echo(new File(['some', ' text'], 'a.txt', { type: 'text/plain', lastModified: 5 }));
  assert.deepStrictEqual([await file.text(), file.name, file.type, file.lastModified], ['some text', 'a.txt', 'text/plain', 5]);
  assert.strictEqual(await (await echo(new Blob(['b']))).text(), 'b');
  assert.strictEqual((await echo(new DOMException('gone', 'NotFoundError'))).code, 8);

  const keys = [...Object.values(crypto.generateKeyPairSync('ed25519')), crypto.createSecretKey('secret')];
  for (const key of keys) assert((await echo(key)).equals(key));
  const hmac = await crypto.subtle.generateKey({ name: 'HMAC', hash: 'SHA-256' }, false, ['sign']);
  const sign = (key) => crypto.subtle.sign('HMAC', key, Buffer.from('data'));
  assert.deepStrictEqual(await sign(await echo(hmac)), await sign(hmac));

  const blocked = new net.BlockList();
  blocked.addSubnet('10.0.0.0', 8);
  assert((await echo(blocked)).check('10.1.2.3'));

  const module = await echo(new WebAssembly.Module(Buffer.from(ANSWER_WASM, 'hex')));
  assert.strictEqual(new WebAssembly.Instance(module).exports.f(), 42);

  const original = await fs.promises.open(__filename);
  const handle = await echo(original, true);
  assert.strictEqual(original.fd, -1);

  assert.deepStrictEqual(await Array.fromAsync(await echo(ReadableStream.from([1, { two: 2 }]), true)), [1, { two: 2 }]);
  const doubler = await echo(new TransformStream({ transform: (n, controller) => controller.enqueue(n * 2) }), true);
  assert.deepStrictEqual(await Array.fromAsync(ReadableStream.from([1, 2]).pipeThrough(doubler)), [2, 4]);

  for (const value of [new URL('a:b'), new Headers(), new WeakRef({}), new Proxy({}, {}), new ReadableStream()]) {
    assert.throws(() => worker.postMessage(value), { name: 'DataCloneError' });
  }
  await worker.terminate();
  assert.strictEqual((await handle.stat()).size, fs.statSync(__filename).size);
  await handle.close();
});
