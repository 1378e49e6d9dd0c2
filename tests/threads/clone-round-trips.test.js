'use strict';
const assert = require('node:assert');
const v8 = require('node:v8');
const random = require('../support.js').seeded(1);

const pick = (items) => items[Math.floor(random() * items.length)];
const some = (make, most = 5) => Array.from({ length: Math.floor(random() * most) }, make);
const text = () => some(() => pick(['a', '7', 'é', '€', '\0', '\ud800', '😀']), pick([4, 60, 6000])).join('');

const LEAVES = [
  text,
  () => pick([0, -0, -1, 2 ** 31, -(2 ** 31), NaN, Infinity, random(), true, false, null, undefined]),
  () => pick([0n, -1n, 2n ** 64n, -(3n ** 200n)]),
  () => Object(pick([1.5, 'text', false, 5n])),
  () => pick([new Date(random() * 1e12), /a.b/dgimsy, /[\p{L}]/v]),
  () => pick([Int8Array, Uint16Array, Float16Array, Float64Array]).from(some(() => random() * 100, pick([5, 3000]))),
  () => new DataView(Uint8Array.of(1, 2, 3, 4).buffer),
  () => new TypeError(text(), { cause: 1 }),
];

function anyValue(depth) {
  const inner = () => anyValue(depth - 1);
  if (depth === 0) return pick(LEAVES)();
  return pick([
    () => some(inner),
    () => Object.assign(some(inner), { named: inner(), [pick([9, 100_000])]: inner() }),
    () => Object.fromEntries(some(() => [pick([text(), '0', '__proto__', 'toString', '4294967295']), inner()])),
    () => new Map(some(() => [text(), inner()])),
    () => new Set(some(text)),
  ])();
}

for (let i = 0; i < 300; i++) {
  const value = anyValue(i % 4);
  assert.deepStrictEqual(structuredClone(value), value);
  assert.deepStrictEqual(v8.deserialize(v8.serialize(value)), value);
}

const shared = new Map();
const [first, second] = structuredClone([shared.set('self', shared), shared]);
assert(first === second && first.get('self') === first);

const resizable = new ArrayBuffer(4, { maxByteLength: 8 });
const [tracking, fixed] = structuredClone([new Uint8Array(resizable), new Uint8Array(resizable, 0, 4)]);
tracking.buffer.resize(8);
assert.deepStrictEqual([tracking.length, fixed.length], [8, 4]);

// A small Buffer does not take its neighbours in the pool along.
assert.strictEqual(structuredClone(Buffer.from('hi')).buffer.byteLength, 2);

const nested = (depth) => Array.from({ length: depth }).reduce((inner) => new Map([[0, inner]]), 0);
assert(structuredClone(nested(4000)) instanceof Map);
assert.throws(() => structuredClone(nested(4001)), { name: 'RangeError', message: /4000 deep/ });
