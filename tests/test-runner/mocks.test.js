'use strict';
const assert = require('node:assert');
const { test } = require('node:test');
const timers = require('node:timers/promises');

test('a function records its calls, and changes for one of them', (t) => {
  const add = t.mock.fn((a, b) => a + b);
  add.mock.mockImplementationOnce(() => 'once', 1);
  assert.deepStrictEqual([add(1, 2), add(), add(3, 4)], [3, 'once', 7]);
  assert.deepStrictEqual(add.mock.calls[2].arguments, [3, 4]);
});

test('methods, getters and properties are put back when their test ends', async (t) => {
  const object = {
    size: 1,
    name: () => 'real',
    get kind() {
      return 'real';
    },
  };
  await t.test((inner) => {
    inner.mock.method(object, 'name', () => 'first');
    inner.mock.method(object, 'name', () => 'second');
    inner.mock.getter(object, 'kind', () => 'mock');
    const size = inner.mock.property(object, 'size', 2);
    assert.deepStrictEqual([object.name(), object.kind, object.size, size.mock.accessCount()], ['second', 'mock', 2, 1]);
  });
  assert.deepStrictEqual([object.name(), object.kind, object.size], ['real', 'real', 1]);
});

test('timers fire in order, each at its own time', async (t) => {
  t.mock.timers.enable({ now: 1000 });
  const seen = [];
  const note = (name) => seen.push(`${name} ${Date.now()}`);
  setTimeout(note, 25, 'timeout');
  const interval = setInterval(note, 10, 'interval');
  clearTimeout(setTimeout(note, 5, 'cleared'));
  setImmediate(() => setTimeout(note, 3, 'nested'));
  const waited = timers.setTimeout(60_000, 'value');
  t.mock.timers.tick(29);
  assert.deepStrictEqual(seen, ['nested 1003', 'interval 1010', 'interval 1020', 'timeout 1025']);
  clearInterval(interval);
  t.mock.timers.runAll();
  assert.deepStrictEqual([await waited, new Date().getTime()], ['value', 61_000]);
});

test('the real clock is back', async () => {
  assert.ok(Date.now() > 1e12);
  await new Promise((resolve) => setTimeout(resolve, 1));
});
