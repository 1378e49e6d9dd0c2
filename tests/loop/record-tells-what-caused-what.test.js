// flags: --expose-internals
'use strict';
const assert = require('node:assert');
const { stat, statSync } = require('node:fs');
const { record, takeEvents } = require('gyre:internal/runtime/watch');
const { called } = require('../support.js');

record(1000);
clearTimeout(setTimeout(() => {}, 5));
setTimeout(() => stat(__filename, () => setImmediate(() => process.nextTick(() => statSync(__filename)))), 1);

process.once(
  'beforeExit',
  called(() => {
    const all = takeEvents();
    const [cancelled, timer, job, immediate, tick] = Map.groupBy(
      all.filter(({ id }) => id),
      ({ id }) => id,
    ).values();
    const blocking = all.filter(({ step }) => /block/.test(step));
    const steps = (events) => events.map(({ step }) => step).join(' ');
    const started = (events) => events.find(({ step }) => step === 'started' || step === 'blocking');

    assert.strictEqual(steps(cancelled), 'scheduled cancelled');
    assert.strictEqual(steps(timer), 'scheduled ready started ended');
    assert.strictEqual(steps(job), 'scheduled working ready started ended');
    assert.strictEqual(steps(immediate), 'scheduled started ended');
    assert.strictEqual(steps(tick), 'scheduled started ended');
    assert.strictEqual(steps(blocking), 'blocking unblocked');

    const chain = [timer, job, immediate, tick, blocking].map(started);
    assert.deepStrictEqual(
      chain.map(({ cause }) => cause),
      [0, ...chain.slice(0, -1).map(({ id }) => id)],
    );
    assert.deepStrictEqual(
      chain.map(({ phase }) => phase),
      ['timers', 'poll', 'immediates', 'immediates', 'immediates'],
    );
    assert.deepStrictEqual(
      [timer, immediate, tick].map(([{ kind }]) => kind),
      ['Timeout', 'Immediate', 'TickObject'],
    );
    assert.ok(job.every(({ time }, i) => i === 0 || time >= job[i - 1].time));
  }),
);
