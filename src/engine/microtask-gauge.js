// Draining no microtasks still costs more than a timer does. This tells when there are none, by reading the engine's counters.
'use strict';
const { findQueues, slots } = binding('vm_fields');

/**
 * Call it when a drain has just ended.
 * @param {() => void} drain
 * @returns {(() => boolean) | undefined} What says that no microtask is queued and no rejection waits, if the probe succeeds.
 */
function makeGauge(drain) {
  /** @type {Promise<void>[]} */
  const rejected = [];
  const memory = findQueues((/** @type {number} */ jobs, /** @type {number} */ rejections) => {
    for (let i = 0; i < jobs; i++) void (async () => await 0)();
    for (let i = 0; i < rejections; i++)
      rejected[i] = (async () => {
        throw 0;
      })();
  });
  const start = slots[0] | 0;
  const end = slots[1] | 0;
  const rejections = slots[2] | 0;
  for (let i = 0; i < rejected.length; i++) void ignore(rejected[i]);
  const words = new Uint32Array(memory ?? 0);
  const isIdle = () => words[start] === words[end] && words[rejections] === 0;
  const sawWork = !isIdle();
  drain();
  if (!memory || !sawWork || !isIdle()) return undefined;
  binding('microtasks').confirmDrain();
  return isIdle;
}

/** @param {Promise<void>} promise */
async function ignore(promise) {
  try {
    await promise;
  } catch {
    // It was rejected only to be counted.
  }
}

module.exports = { makeGauge };
