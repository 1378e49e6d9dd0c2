// Many requests take random paths through every kind of suspension, and each must see only its own store.
'use strict';
const assert = require('node:assert');
const { AsyncLocalStorage } = require('node:async_hooks');
const { Readable, Writable } = require('node:stream');
const { pipeline } = require('node:stream/promises');
const { run, seeded } = require('../support.js');

const storage = new AsyncLocalStorage();
const random = seeded(3);
const wait = () => (random() < 0.5 ? null : new Promise((resolve) => storage.exit(() => setImmediate(resolve))));
const reject = async () => {
  await wait();
  throw new Error('mine');
};
const thenable = (check) => ({ then: (resolve) => (check(), storage.run('stranger', resolve)) });

async function* numbers(check) {
  try {
    for (let n = 0; n < 3; n++) (check(), await wait(), check(), yield n);
  } finally {
    check();
  }
}

// An eval under another name is not rewritten.
const evaluate = eval;
const unrewritten = evaluate('(async (look) => { for (let i = 0; i < 4; i++) { await 0; look(); } })');

const steps = [
  wait,
  thenable,
  async (check) => thenable(check),
  (check) => new Promise((resolve) => setImmediate(resolve, thenable(check))),
  (check) => Promise.all([thenable(check), reject().catch(check)]),
  (check) =>
    Promise.resolve()
      .then(() => thenable(check))
      .finally(check),
  () => unrewritten(() => assert.strictEqual(storage.getStore(), undefined)),
  async () => (await wait(), storage.enterWith('entered')),
  () => Promise.resolve().then(() => storage.enterWith('entered')),
  async (check) => {
    try {
      await reject();
    } catch {
      check();
      await reject().catch(() => {});
    } finally {
      check();
    }
  },
  async (check) => {
    outer: for (const last of [0, 5]) {
      check();
      for await (const n of numbers(check)) if ((check(), n === last)) continue outer;
    }
  },
  async (check) => {
    const delegating = (async function* () {
      yield* numbers(check);
      check();
      yield* [thenable(check)];
    })();
    await Promise.all(Array.from({ length: 5 }, () => delegating.next()));
  },
  (check) => pipeline(numbers(check), new Writable({ objectMode: true, write: (_, __, done) => (check(), done()) })),
  (check) =>
    Readable.from(numbers(check))
      .map(async (n) => (await wait(), check(), n))
      .toArray(),
  (check) => new ReadableStream({ pull: (controller) => (check(), controller.close()) }).getReader().read(),
  (check) => import('node:os').then(check),
];

async function request(name) {
  const check = () => assert.strictEqual(storage.getStore(), name);
  for (let i = 0; i < 25; i++) {
    await steps[Math.floor(random() * steps.length)](check);
    check();
  }
}

run(async () => {
  await Promise.all(Array.from({ length: 30 }, (_, name) => storage.run(name, request, name)));
  assert.strictEqual(storage.getStore(), undefined);

  // A generator that requests share runs for whoever asks it.
  const seen = [];
  const shared = numbers(() => seen.push(storage.getStore()));
  await storage.run('a', () => shared.next());
  await storage.run('b', () => shared.next());
  await storage.run('c', () => shared.return());
  assert.deepStrictEqual(seen, ['a', 'a', 'b', 'b', 'c']);
});
