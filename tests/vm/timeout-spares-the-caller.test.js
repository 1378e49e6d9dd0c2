'use strict';
const assert = require('node:assert');
const vm = require('node:vm');

const TIMED_OUT = { code: 'ERR_SCRIPT_EXECUTION_TIMEOUT' };
const cell = new Int32Array(new SharedArrayBuffer(4));

for (let round = 0; round < 10; round++) {
  for (const code of [
    'for (;;) try { for (;;); } finally { continue; }',
    'Atomics.wait(cell, 0, 0)',
    'for (;;) try { nested(); } catch {}',
    '(function recurse() { try { recurse(); } catch {} recurse(); })()',
  ]) {
    const nested = () => vm.runInNewContext('for (;;);');
    assert.throws(() => vm.runInNewContext(code, { cell, nested }, { timeout: 5 }), TIMED_OUT);
    // Built-ins that are made on first use are where a termination that lingered would strike.
    assert.strictEqual(vm.runInNewContext('new Intl.Collator().compare("a", "b")', {}, { timeout: 20_000 }), -1);
  }
}
