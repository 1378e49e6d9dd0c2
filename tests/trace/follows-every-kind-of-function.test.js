'use strict';
const assert = require('node:assert');
const fs = require('node:fs');
const { runGyre } = require('../support.js');
const { folder, outline, program, stepsOf, trace } = require('./stories.js');

// Microtasks are queued when the engine queues them, not when `then` is called.
const chain = program(
  'chain.mjs',
  `async function first() {
  await null;
  console.log('a');
}
first();
Promise.resolve()
  .then(() => process.nextTick(() => {}))
  .then(function last() {});
`,
);
assert.deepStrictEqual(outline(trace(chain).story).trim().split('\n'), [
  'start in main | stack: file',
  'line at 5 | stack: file',
  'call at 1 | stack: file, fn1',
  'line at 2 | stack: file, fn1',
  'await at 2 | stack: file',
  'schedule at 5 | stack: file | microtasks: rest of fn1',
  'schedule at 6 | stack: file | microtasks: rest of fn1, fn7',
  'return | microtasks: rest of fn1, fn7',
  'start in main | stack: fn1 | microtasks: fn7',
  'print at 3 | stack: fn1 | microtasks: fn7',
  'return | microtasks: fn7',
  'start in main | stack: fn7',
  'schedule at 7 | stack: fn7 | ticks: fn7',
  'return | ticks: fn7',
  'schedule | ticks: fn7 | microtasks: fn8',
  'start in main | stack: fn8 | ticks: fn7',
  'return | ticks: fn7',
  'start in main | stack: fn7',
  'return',
  'end',
]);

fs.mkdirSync(`${folder}/node_modules/folded`, { recursive: true });
program('node_modules/folded/index.js', 'module.exports = function hidden(callback) { return callback(); };');
const odd = program(
  'odd.js',
  `\uFEFFconst hidden = require('folded')\r
function* count() { try { yield; yield* [1] } finally { console.log('closed') } }\r
function clash() { var twice; function twice() {} if (twice) return 1; else return 2 }
class Shape { static { this.made = 0 } #side = () => 2; get area() { return this.#side() ** 2 } }
const table = { key: function () { 'use strict' }, async *stream() { yield 1; return 2 } }
const fail = async () => await Promise.reject(new Error('no'))
for (const _ of count()) break
outer: while (true) for (;;) if (clash()) break outer
hidden(function seen() { console.log(new Shape().area, table.key(), String(count)) })
try { (function deep() { throw new Error('up') })() } catch (error) { console.log(error.stack.split('\\n')[1]) }
(async function main() { for await (const n of table.stream()) console.log(n); try { await fail() } catch { console.log('caught') } })()
`,
);
const { story, stdout, status, stderr } = trace(odd);
assert.strictEqual(status, 0, stderr);
assert.strictEqual(stdout, runGyre([odd]).stdout);
const called = new Set(story.frames.flatMap((frame) => frame.function.label));
assert.deepStrictEqual([...called].sort(), [
  '#side',
  'area',
  'clash',
  'count',
  'deep',
  'fail',
  'key',
  'main',
  'odd.js',
  'seen',
  'stream',
]);
assert.deepStrictEqual(
  stepsOf(story).flatMap(({ type, top, line }) => (type === 'print' ? `${top.function.label}:${line.line}:${top.depth}` : [])),
  ['count:2:2', 'seen:9:2', 'odd.js:10:1', 'main:11:1', 'main:11:1'],
);
