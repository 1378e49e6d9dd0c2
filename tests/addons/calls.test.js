'use strict';
const assert = require('node:assert');
const addon = require(require('./build.js').build('sample'));

function echo(...args) {
  return [this, ...args];
}
assert.deepStrictEqual(addon.call(echo, undefined, 1, 2, 3, 4, 5), [undefined, 1, 2, 3, 4, 5, undefined]);
assert.strictEqual(addon.call(echo, 'text')[0], 'text');
assert.throws(() => addon.call(() => assert.fail('from JS')), { message: 'from JS' });

assert.strictEqual(addon.truncate('abcd€'), 'abcd');
assert.throws(() => addon.truncate(1), { name: 'TypeError', code: 'ERR_SAMPLE', message: 'A string was expected' });
for (const value of [0n, 1n, -(2n ** 64n), 3n ** 100n]) assert.strictEqual(addon.negate(value), -value);

class Subclass extends addon.Counter {}
const counter = Object.freeze(new Subclass());
assert.deepStrictEqual([counter.next(), counter.next(), Reflect.ownKeys(counter)], [1, 2, []]);
assert.throws(() => counter.next.call({}), { message: 'Illegal invocation' });
