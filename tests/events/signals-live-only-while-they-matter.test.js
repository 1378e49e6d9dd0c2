'use strict';
const assert = require('node:assert');
const { runGyre } = require('../support.js');

const program = `
  const { setTimeout: sleep } = require('node:timers/promises');
  const controller = new AbortController();
  let collected = 0;
  const registry = new FinalizationRegistry(() => collected++);
  for (let i = 0; i < 1000; i++) registry.register(AbortSignal.any([controller.signal, AbortSignal.timeout(1e6)]));
  AbortSignal.any([AbortSignal.any([AbortSignal.timeout(100)])]).onabort = () => console.log('timed out');
  AbortSignal.any([controller.signal]).addEventListener('abort', () => console.log('aborted'));
  (async () => {
    for (let i = 0; i < 5; i++) gc(), await sleep(40);
    controller.abort();
    console.log(collected > 900);
  })();`;
assert.strictEqual(runGyre(['--expose-gc', '-e', program]).stdout, 'timed out\naborted\ntrue\n');
