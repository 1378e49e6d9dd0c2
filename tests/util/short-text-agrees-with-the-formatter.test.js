'use strict';
const assert = require('node:assert');
const { format, formatWithOptions, inspect } = require('node:util');
const { seeded } = require('../support.js');

const random = seeded(7);
const pick = (items) => items[Math.floor(random() * items.length)];
const several = (make) => Array.from({ length: pick([0, 1, 1, 2, 2, 3, 6, 7]) }, make);

const leaves = [0, -0, 1.5, NaN, 1e21, true, null, undefined, '', 'a b', "it's", 'a\nb', '\\', 'é', 'x'.repeat(30), 1n];
const oddities = [
  () => new Proxy({ a: 1 }, {}),
  () => Object.create(null),
  () => Object.assign([1], { extra: 1 }),
  () => [1, , 2],
  () => ({ [Symbol('s')]: 1 }),
  () => ({ [inspect.custom]: () => 'custom' }),
  () => Object.defineProperty({}, 'a', { get: () => 1, enumerable: true }),
  () => Object.defineProperty({}, 'a', { value: 1 }),
  () => Object.setPrototypeOf(new Date(0), Object.prototype),
  function () {
    return arguments;
  },
];
const keys = ['a', 'b_1', 'longer_name', '$', '1', 'a-b', 'constructor', '__proto__'];

function anyValue(depth = 0) {
  const choice = random();
  if (depth > 3 || choice < 0.55) return pick(leaves);
  if (choice < 0.6) return pick(oddities)();
  return choice < 0.8
    ? several(() => anyValue(depth + 1))
    : Object.fromEntries(several(() => [pick(keys), anyValue(depth + 1)]));
}

// Passing options, even none, always takes the formatter.
for (let i = 0; i < 5000; i++) {
  const value = anyValue();
  assert.strictEqual(inspect(value), inspect(value, {}));
  const args = [pick(['', 'a', '%s', '%d and %s', '%%', '100%', '%s%', 5]), ...several(() => anyValue(2)).slice(0, 3), 0];
  const expected = Promise.try(() => formatWithOptions({}, ...args));
  expected.then(
    (text) => assert.strictEqual(format(...args), text),
    () => assert.throws(() => format(...args)),
  );
}

setImmediate(() => {
  inspect.defaultOptions.depth = 0;
  assert.strictEqual(format({ a: {} }, [[1]]), '{ a: {} } [ [Array] ]');
});
