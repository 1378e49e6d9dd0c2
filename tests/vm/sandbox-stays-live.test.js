'use strict';
const assert = require('node:assert');
const vm = require('node:vm');

const sandbox = vm.createContext({ step: 1 });
vm.runInContext('var count = 0; function bump() { count += step; implicit = count; } function escape() { return 1; }', sandbox);
sandbox.step = 5;
// Often enough for the optimiser to have its turn.
for (let i = 0; i < 20_000; i++) sandbox.bump();
assert.deepStrictEqual([sandbox.count, sandbox.implicit, sandbox.escape()], [100_000, 100_000, 1]);
sandbox.bump = () => 'replaced';
assert.strictEqual(vm.runInContext('bump()', sandbox), 'replaced');

const key = Symbol('key');
const global = vm.runInContext('this', sandbox);
Object.defineProperty(global, key, { get: () => 7 });
assert.deepStrictEqual([sandbox[key], vm.runInContext('globalThis', sandbox) === global], [7, true]);
assert.throws(() => vm.runInContext('"use strict"; undeclared = 1', sandbox), { name: 'ReferenceError' });
assert.throws(() => vm.runInNewContext('"use strict"; fixed = 2', Object.freeze({ fixed: 1 })), { name: 'TypeError' });
assert.strictEqual(
  vm.compileFunction('return a + b + step', ['a'], { parsingContext: sandbox, contextExtensions: [{ b: 2 }] })(1),
  8,
);
