'use strict';
const assert = require('node:assert');
const { AsyncLocalStorage } = require('node:async_hooks');
const { tracingChannel } = require('node:diagnostics_channel');
const domain = require('node:domain');
const { called, run } = require('../support.js');

const guard = domain.create();
guard.on(
  'error',
  called((error) => assert.deepStrictEqual([error.message, error.domain, error.domainThrown], ['late', guard, true])),
);
guard.run(() =>
  setImmediate(() => {
    throw new Error('late');
  }),
);
assert.strictEqual(process.domain, null);

run(async () => {
  const [channel, storage, stages] = [tracingChannel('work'), new AsyncLocalStorage(), []];
  for (const stage of ['start', 'end', 'asyncStart', 'asyncEnd', 'error']) channel[stage].subscribe(() => stages.push(stage));
  channel.start.bindStore(storage, ({ id }) => id);
  const result = channel.tracePromise(async () => (await null, storage.getStore()), { id: 7 });
  assert.strictEqual(storage.getStore(), undefined);
  assert.strictEqual(await result, 7);
  assert.deepStrictEqual(stages, ['start', 'end', 'asyncStart', 'asyncEnd']);
});
