'use strict';
const assert = require('node:assert');
const { AsyncLocalStorage } = require('node:async_hooks');
const { once } = require('node:events');
const vm = require('node:vm');
const { run } = require('../support.js');

const inRealm = (code, sandbox) => vm.runInNewContext(code, sandbox, { filename: 'inner.js', lineOffset: 4 });

assert.match(inRealm('new TypeError("made").stack'), /^TypeError: made\n {4}at inner\.js:5:1\n/);
assert.match(inRealm('try { null.x; } catch (error) { error.stack }'), /^TypeError: .*\n {4}at inner\.js:5:/);
assert.strictEqual(inRealm('Error.prepareStackTrace = (_, sites) => sites[0].getFileName(); new Error().stack'), 'inner.js');

run(async () => {
  const storage = new AsyncLocalStorage();
  assert.strictEqual(
    await storage.run(1, () => inRealm('(async () => { await null; return storage.getStore(); })()', { storage })),
    1,
  );
  inRealm('Promise.reject(new Error("lost"))');
  assert.strictEqual((await once(process, 'unhandledRejection'))[0].message, 'lost');
  assert.strictEqual(await vm.runInThisContext('import("a")', { importModuleDynamically: (name) => `${name}!` }), 'a!');
});
