// The `performance` object. Most programs only ask it the time, so its timeline loads when first used.
'use strict';
const { EventTarget } = require('builtins/web/event-target');
const { now } = binding('runtime');
const { readLoopTimes, slots, timeOrigin } = binding('timing');

/** @typedef {{ idle: number, active: number, utilization: number }} Utilization */

/**
 * @param {Utilization} [first] With `second`, the later of two readings; alone, the reading to count from.
 * @param {Utilization} [second]
 * @returns {Utilization}
 */
function eventLoopUtilization(first, second) {
  readLoopTimes();
  if (slots[0] < 0) return { idle: 0, active: 0, utilization: 0 };
  const to = first && second ? first : { idle: slots[1], active: slots[2] - slots[0] - slots[1] };
  const from = second ?? first ?? { idle: 0, active: 0 };
  const idle = to.idle - from.idle;
  const active = to.active - from.active;
  return { idle, active, utilization: active / (idle + active) };
}

const nodeTiming = {
  name: 'node',
  entryType: 'node',
  startTime: 0,
  nodeStart: 0,
  get duration() {
    return now();
  },
  get loopStart() {
    return (readLoopTimes(), slots[0]);
  },
  get idleTime() {
    return (readLoopTimes(), slots[1]);
  },
};

const origin = timeOrigin();
let made = false;

class Performance extends EventTarget {
  constructor() {
    if (made) throw require('../../runtime/errors.js').illegalConstructor();
    super();
    made = true;
  }

  now() {
    return now();
  }

  get timeOrigin() {
    return origin;
  }

  toJSON() {
    return { nodeTiming, timeOrigin: origin, eventLoopUtilization: eventLoopUtilization() };
  }
}

const TIMELINE_METHODS =
  'mark measure clearMarks clearMeasures getEntries getEntriesByName getEntriesByType timerify markResourceTiming ' +
  'clearResourceTimings setResourceTimingBufferSize';
/** @type {Record<string, unknown>} */
const members = { eventLoopUtilization, nodeTiming };
for (const name of TIMELINE_METHODS.split(' ')) {
  members[name] = (/** @type {unknown[]} */ ...args) => /** @type {any} */ (require('./timeline.js'))[name](...args);
}
Object.assign(Performance.prototype, members);
Object.defineProperty(Performance.prototype, Symbol.toStringTag, { value: 'Performance', configurable: true });

module.exports = { Performance, eventLoopUtilization, performance: new Performance() };
