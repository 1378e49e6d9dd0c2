'use strict';
const assert = require('node:assert');
const { run } = require('../support.js');
const { project } = require('../modules/support.js');

const { log, all, failing } = require(
  project({
    'main.mjs': `
      export const log = [];
      const resource = (name, key = Symbol.dispose) => ({ [key]: () => void log.push(name) });
      using top = resource('top');
      export async function all() {
        using a = resource('a'), nothing = null;
        await using b = resource('b', Symbol.asyncDispose), c = resource('c');
        for (using each of [resource(1), resource(2)]) log.push('body');
        outer: for (using once = resource('once'); log.length < 7; log.push('step')) continue outer;
        return log.push('end');
      }
      export function failing() {
        using a = { [Symbol.dispose]() { throw 'second'; } };
        throw 'first';
      }`,
  })('main.mjs'),
);
assert.throws(failing, { name: 'SuppressedError', error: 'second', suppressed: 'first' });

run(async () => {
  await all();
  assert.deepStrictEqual(log, ['top', 'body', 1, 'body', 2, 'step', 'step', 'once', 'end', 'c', 'b', 'a']);
});
