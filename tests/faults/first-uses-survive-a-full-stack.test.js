// timeout: 120
// Each use is first made with no stack left, and then with a little more each time, until it works.
'use strict';
const assert = require('node:assert');
const { runGyre } = require('../support.js');

const uses = [
  "require('crypto').createHash('sha256').update('a').digest('hex')",
  "require('zlib').gunzipSync(require('zlib').gzipSync(new ArrayBuffer(9)))",
  "require('vm').runInNewContext('a', { a: 1 }, { timeout: 10000 })",
  "require('util').inspect([new Map([[1, 2]]).keys(), Promise.resolve(), new Proxy({}, {})])",
  "require('fs').statSync(new URL(`file://${process.execPath}`))",
  "require('fs').existsSync(process.execPath) && require('assert').throws(() => require('fs').closeSync(-1))",
  "require('module').stripTypeScriptTypes('let a: number = [[[[[[[[1]]]]]]]]')",
  "new (require('worker_threads').Worker)('', { eval: true })",
  "new Response(new Blob(['a'])).headers.set('a', 'b')",
  "new TextDecoder('shift_jis').decode(new DataView(new ArrayBuffer(2)))",
  'structuredClone([new SharedArrayBuffer(1), (globalThis.a = new ArrayBuffer(1))], { transfer: [a] })',
  "(process.env.TZ = 'Asia/Tokyo')",
  "new Error('a').stack.length",
];

function climb(use) {
  try {
    climb(use);
  } catch {
    use();
  }
}

const failures = uses.flatMap((use) => {
  const { status, signal, stderr } = runGyre(['-e', `(${climb})(() => ${use}); ${use}`], { timeout: 30_000 });
  return status === 0 ? [] : `${use}: ended with ${signal ?? status}\n${stderr.slice(0, 500)}`;
});
assert.strictEqual(failures.length, 0, failures.join('\n'));
