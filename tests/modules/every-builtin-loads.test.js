'use strict';
const assert = require('node:assert');
const { builtinModules } = require('node:module');
const { run } = require('../support.js');

run(async () => {
  for (const name of builtinModules.map((each) => each.replace(/^(node:)?/, 'node:'))) {
    assert.ok(Object.keys(require(name)).length > 0, name);
    assert.strictEqual((await import(name)).default, require(name), name);
  }
});

for (const api of ['inspector.Session', 'wasi.WASI', 'sqlite.DatabaseSync', 'trace_events.createTracing', 'http2.connect']) {
  const [module, name] = api.split('.');
  assert.throws(() => new (require(`node:${module}`)[name])(), { code: 'ERR_NOT_IMPLEMENTED', message: new RegExp(api) });
}
