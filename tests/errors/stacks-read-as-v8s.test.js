'use strict';
const assert = require('node:assert');

const frames = (error) => error.stack.split('\n').slice(1);

function maker() {
  return new Error('mine');
}
assert.strictEqual(frames(maker())[0], `    at maker (${__filename}:7:10)`);
assert.strictEqual(frames(maker())[1], `    at ${__filename}:10:27`);

class Base extends Error {
  constructor(message) {
    super(message);
    this.line = 3;
  }
}
class Derived extends Base {}
function thrower() {
  return new Derived('mine');
}
assert.match(frames(thrower())[0], /^ {4}at thrower /);
assert.deepStrictEqual(Object.keys(thrower()), ['line']);

for (const Kind of [Error, TypeError, RangeError, SyntaxError, EvalError, ReferenceError, URIError]) {
  const error = Kind('text', { cause: 1 });
  assert.deepStrictEqual([error.constructor, error.cause, Error.isError(error)], [Kind, 1, true]);
  assert.deepStrictEqual(Object.getOwnPropertyNames(error).sort(), ['cause', 'message', 'stack']);
}
assert.deepStrictEqual(new AggregateError([1], 'all').errors, [1]);

const shared = maker();
assert.strictEqual(Object.create(shared).stack, shared.stack);
assert.strictEqual(new Proxy(shared, {}).stack, shared.stack);
shared.stack = 'replaced';
assert.strictEqual(shared.stack, 'replaced');

const deep = (depth) => (depth === 0 ? new Error() : deep(depth - 1));
assert.strictEqual(frames(deep(100)).length, 10);
Error.stackTraceLimit = Infinity;
assert.ok(frames(deep(200)).length > 200);
Error.stackTraceLimit = 0;
assert.strictEqual(deep(5).stack, 'Error');
