'use strict';
const assert = require('node:assert');
const { run } = require('../support.js');

const AsyncFunction = (async () => {}).constructor;

run(async () => {
  const sources = [
    'let a = 1\nawait a++\n(a = 7)\nreturn a',
    'const f = async () => await 7\n;return f()',
    'async function* g() { yield\n[0] }\nawait g().next()\nreturn 7',
    '"use strict"\nawait 0\nreturn this ?? 7',
    'var g; function g() { return 7 } await 0; return g()',
    'a: b: for await (const n of [1, 7]) { for await (const m of [n]) { if (m === 1) continue a; return m } }',
    'try { for await (const n of [1, Promise.reject(7)]); } catch (n) { return n }',
    'return 14 /await 2',
    'with (new Proxy({ n: 7 }, { has: () => true })) return await n',
  ];
  for (const source of sources) assert.strictEqual(await new AsyncFunction(source)(), 7, source);
});
