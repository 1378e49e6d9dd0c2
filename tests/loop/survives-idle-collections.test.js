// The engine starts full collections from a timer of its own. These settings of the engine make that timer fire soon.
const assert = require('node:assert');
const { runGyre } = require('../support.js');

const env = { ...process.env, JSC_percentCPUPerMBForFullTimer: '10', JSC_collectionTimerMaxPercentCPU: '10' };
const script =
  'let n = 0; setInterval(() => { globalThis.kept = Array.from({ length: 1e5 }, () => ({})); if (++n > 20) process.exit(0); }, 20)';
const { status, signal } = runGyre(['-e', script], { env });
assert.deepStrictEqual({ status, signal }, { status: 0, signal: null });
