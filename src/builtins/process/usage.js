// What the process has used, and what keeps it running.
'use strict';
const { invalidArgValue } = require('../../runtime/errors.js');
const { validateNumber, validateObject } = require('../../runtime/validate.js');
const native = binding('usage');
const { slots } = native;

const RESOURCE_FIELDS = (
  'userCPUTime systemCPUTime maxRSS sharedMemorySize unsharedDataSize unsharedStackSize minorPageFault majorPageFault ' +
  'swappedOut fsRead fsWrite ipcSent ipcReceived signalsCount voluntaryContextSwitches involuntaryContextSwitches'
).split(' ');

function resourceUsage() {
  native.read(false);
  return Object.fromEntries(RESOURCE_FIELDS.map((name, i) => [name, slots[i]]));
}

/** @param {boolean} ofThread @param {Record<string, number> | undefined} previous */
function cpuTimes(ofThread, previous) {
  const { user, system } = previous || { user: 0, system: 0 };
  if (previous) validateObject(previous, 'prevValue');
  for (const [name, value] of Object.entries({ user, system })) {
    validateNumber(value, `prevValue.${name}`);
    if (!(value >= 0 && value <= Number.MAX_SAFE_INTEGER))
      throw invalidArgValue(`prevValue.${name}`, value, 'is invalid', RangeError);
  }
  native.read(ofThread);
  return { user: slots[0] - user, system: slots[1] - system };
}

/** The engine counts buffers and long strings together, as memory outside its heap. */
function memoryUsage() {
  const { heapCapacity, heapSize, extraMemorySize } = binding('heap').statistics();
  return {
    rss: native.residentMemory(),
    heapTotal: heapCapacity,
    heapUsed: heapSize,
    external: extraMemorySize,
    arrayBuffers: extraMemorySize,
  };
}
memoryUsage.rss = () => native.residentMemory();

function availableMemory() {
  const limit = native.constrainedMemory();
  return Math.min(require('os').freemem(), limit ? limit - native.residentMemory() : Infinity);
}

/** @returns {string[]} */
function getActiveResourcesInfo() {
  const kinds = native.activeResources().split(' ').slice(0, -1);
  // The loop no longer holds a timer whose callback is running.
  return require.loaded('builtins/timers/timeout')?.isFiring() ? [...kinds, 'Timeout'] : kinds;
}

/**
 * @param {(kind: string) => boolean} wanted
 * @returns {object[]} For each such resource, an empty object whose class is named for its kind. Metrics libraries count these.
 */
const standIns = (wanted) =>
  getActiveResourcesInfo()
    .filter(wanted)
    .map((kind) => new { [kind]: class {} }[kind]());

/** @param {string} kind */
const isRequest = (kind) => kind.includes('Req') || kind.includes('.');

module.exports = {
  _getActiveHandles: () => standIns((kind) => !isRequest(kind) && kind !== 'Timeout' && kind !== 'Immediate'),
  _getActiveRequests: () => standIns(isRequest),
  availableMemory,
  constrainedMemory: () => native.constrainedMemory(),
  cpuUsage: (/** @type {any} */ previous) => cpuTimes(false, previous),
  getActiveResourcesInfo,
  memoryUsage,
  resourceUsage,
  threadCpuUsage: (/** @type {any} */ previous) => cpuTimes(true, previous),
};
