'use strict';
const assert = require('node:assert');
const { inspect, types } = require('node:util');

const sees = process.env.GYRE_ENGINE_ROUTE !== 'documented';
assert.strictEqual(inspect(Promise.resolve(4)), sees ? 'Promise { 4 }' : 'Promise { <unknown> }');

const map = new Map(Array.from('abcd', (key) => [key, 0]));
const iterator = map.keys();
iterator.next();
map.delete('b');
assert.strictEqual(inspect(iterator), sees ? "[Map Iterator] { 'c', 'd' }" : '[Map Iterator] { <unknown> }');
assert.deepStrictEqual([...iterator], ['c', 'd']);

const { proxy, revoke } = Proxy.revocable({}, {});
revoke();
assert.strictEqual(inspect(proxy), '<Revoked Proxy>');
assert(types.isProxy(proxy));

assert(!types.isMap(Object.create(Map.prototype)));
assert(types.isMap(Object.setPrototypeOf(new Map(), null)));
assert.match(inspect(Object.assign(new Uint8Array(1000), { note: 1 })), /note: 1/);
assert.match(inspect(Object.assign(Array(1000).fill(0), { note: 1 })), /note: 1/);
