// Loop delay is how late a timer runs. A blocked loop shows in the worst case long before it moves the median.
const { eventLoopUtilization, monitorEventLoopDelay } = require('node:perf_hooks');
const { setTimeout: sleep } = require('node:timers/promises');

const RESOLUTION_MS = 5;

async function measure(label, work) {
  const intervals = monitorEventLoopDelay({ resolution: RESOLUTION_MS });
  const before = eventLoopUtilization();
  intervals.enable();
  await sleep(150);
  work();
  await sleep(150);
  intervals.disable();

  const late = (nanoseconds) => Math.max(0, Math.round(nanoseconds / 1e6 - RESOLUTION_MS));
  const busy = Math.round(eventLoopUtilization(before).utilization * 100);
  console.log(`${label}: median delay ${late(intervals.percentile(50))} ms, worst ${late(intervals.max)} ms, busy ${busy}%`);
}

function block() {
  for (const start = performance.now(); performance.now() - start < 200;);
}

measure('idle', () => {}).then(() => measure('blocked once for 200 ms', block));
