'use strict';
const assert = require('node:assert');
const { run } = require('../support.js');
const { project } = require('../modules/support.js');

const functions = [
  'async () => await value',
  'async function* () { for await (const a of value) yield; yield* value; return a, b; }',
  '() => { try {} catch ({ a }) {} using b = new value.c, /* d */ e = { value }; }',
  'class { static async m() { await using a = import.meta; } }',
  '() => value',
];
const throwing = `export const thrower = async () => { await value.length; await 0; return value.a.b; };`;
const at = project({
  'main.mjs': `import { value } from './value.mjs'; export const all = [${functions}];\n${throwing}`,
  'value.mjs': 'export const value = [];',
});
const { all, thrower } = require(at('main.mjs'));
assert.deepStrictEqual(all.map(String), functions);

new (require('node:async_hooks').AsyncLocalStorage)();
for (const replaced of [Function.prototype.toString, Promise.prototype.then, Promise.prototype.catch, Promise.resolve]) {
  assert.match(String(replaced), /^function \w+\(\) \{\s+\[native code\]/);
}
assert.deepStrictEqual(
  Reflect.ownKeys(globalThis).filter((key) => /gyre/.test(String(key))),
  [],
);

// Not every `then` is a promise's.
assert.strictEqual(
  { then: (_, step) => step.length }.then('a step', (next) => next),
  1,
);

run(async () => {
  const stackOf = (error) => error.stack;
  const stacks = [
    await thrower().catch(stackOf),
    await thrower().then(null, stackOf),
    (await Promise.allSettled([thrower()]))[0].reason.stack,
    await (async () => {
      try {
        return await thrower();
      } catch ({ stack }) {
        return stack;
      }
    })(),
  ];
  for (const stack of stacks) {
    assert.match(stack, new RegExp(`^TypeError: [ -~]+\n    at .*main\\.mjs:2:${throwing.indexOf('b; }') + 1}\\b`));
    assert.doesNotMatch(stack, /__gyre|\/\*/);
  }
});
