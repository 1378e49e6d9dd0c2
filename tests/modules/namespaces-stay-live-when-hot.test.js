'use strict';
const assert = require('node:assert');
const { types } = require('node:util');
const { project } = require('./support.js');

const at = project({
  'assigned.mjs': 'export let count = 0; export const bump = () => { [count] = [count + 1]; };',
  'evaluated.mjs': 'export let count = 0; export const bump = () => eval("count++");',
  'forwarded.mjs': `export * from './assigned.mjs';`,
  'final.mjs': `import * as self from './final.mjs'; export var late; for (let i = 0; i < 500; i++) self.late; var late = 1;`,
});
for (const name of ['assigned.mjs', 'evaluated.mjs', 'forwarded.mjs']) {
  const namespace = require(at(name));
  const first = namespace.count;
  for (let i = 1; i <= 500; i++) assert.strictEqual((namespace.bump(), namespace.count), first + i);
}
const final = require(at('final.mjs'));
for (let i = 0; i < 2000; i++) assert.strictEqual(final.late, 1);
assert.throws(() => (final.late = 2), TypeError);
assert.strictEqual(Reflect.defineProperty(final, 'late', { value: 2 }), false);
assert.strictEqual(types.isProxy(final), false);
