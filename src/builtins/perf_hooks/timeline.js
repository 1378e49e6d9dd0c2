// The marks, measures and resource timings that `performance` keeps.
'use strict';
const { codedError, missingArgs } = require('../../runtime/errors.js');
const { validateFunction, validateObject, validateString } = require('../../runtime/validate.js');
const {
  INTERNAL,
  PerformanceEntry,
  PerformanceMark,
  PerformanceMeasure,
  PerformanceResourceTiming,
  checkTime,
  copyDetail,
} = require('./entries.js');
const { now } = binding('runtime');

/** @typedef {InstanceType<typeof PerformanceEntry>} Entry */

/** @type {Record<string, Entry[]>} */
const kept = { mark: [], measure: [], resource: [] };
/** @type {Map<string, number>} The time of the latest mark of each name. */
const markTimes = new Map();
/** @type {Set<(entry: Entry) => void>} */
const subscribers = new Set();
let mostResources = 250;

/** @template {Entry} T @param {T} entry */
function publish(entry) {
  if (entry.entryType !== 'resource' || kept.resource.length < mostResources) kept[entry.entryType]?.push(entry);
  for (const subscriber of subscribers) subscriber(entry);
  return entry;
}

/** @param {[unknown, any?]} args */
function mark(...args) {
  const entry = new PerformanceMark(...args);
  markTimes.set(entry.name, entry.startTime);
  return publish(entry);
}

/** @param {unknown} point A time, or a mark's name. */
function timeOf(point) {
  if (typeof point === 'number') return checkTime(point, 'time');
  const time = markTimes.get(`${point}`);
  if (time !== undefined) return time;
  const { DOMException } = require('builtins/web/dom-exception');
  throw new DOMException(`The "${point}" performance mark has not been set`, 'SyntaxError');
}

/** @param {string} name @param {any} [startOrOptions] @param {unknown} [endMark] */
function measure(name, startOrOptions, endMark) {
  validateString(name, 'name');
  const options = typeof startOrOptions === 'object' ? (startOrOptions ?? {}) : { start: startOrOptions };
  const { start, end = endMark, duration, detail } = options;
  const refuse = (/** @type {string} */ message) => codedError(TypeError, 'ERR_PERFORMANCE_MEASURE_INVALID_OPTIONS', message);
  if (options === startOrOptions && endMark !== undefined && (start ?? options.end) !== undefined)
    throw refuse('endMark must not be specified');
  if (start !== undefined && end !== undefined && duration !== undefined)
    throw refuse('Must not have options.start, options.end, and options.duration specified');

  const endTime =
    end !== undefined ? timeOf(end) : start !== undefined && duration !== undefined ? timeOf(start) + timeOf(duration) : now();
  const startTime =
    start !== undefined ? timeOf(start) : end !== undefined && duration !== undefined ? endTime - timeOf(duration) : 0;
  return publish(
    new PerformanceMeasure(INTERNAL, {
      name,
      entryType: 'measure',
      startTime,
      duration: endTime - startTime,
      detail: copyDetail(detail),
    }),
  );
}

/** @param {string} type @param {unknown} [name] */
function clear(type, name) {
  kept[type] = name === undefined ? [] : kept[type].filter((entry) => entry.name !== `${name}`);
}

/** @param {unknown} [name] */
function clearMarks(name) {
  clear('mark', name);
  if (name === undefined) markTimes.clear();
  else markTimes.delete(`${name}`);
}

/** @param {() => Entry[]} all @returns The three ways to search a list of entries. */
function searchesOf(all) {
  /** @param {unknown} [name] @param {unknown} [type] */
  const find = (name, type) =>
    all()
      .filter((entry) => (name === undefined || entry.name === name) && (type === undefined || entry.entryType === type))
      .sort((a, b) => a.startTime - b.startTime);
  return {
    getEntries: () => find(),
    /** @param {unknown[]} args */
    getEntriesByName(...args) {
      if (args.length === 0) throw missingArgs('name');
      return find(`${args[0]}`, args[1] === undefined ? undefined : `${args[1]}`);
    },
    /** @param {unknown[]} args */
    getEntriesByType(...args) {
      if (args.length === 0) throw missingArgs('type');
      return find(undefined, `${args[0]}`);
    },
  };
}

/** @param {Function} timed @param {{ histogram?: any }} [options] */
function timerify(timed, options = {}) {
  validateFunction(timed, 'fn');
  validateObject(options, 'options');
  const { histogram } = options;
  if (histogram !== undefined) validateFunction(histogram?.record, 'options.histogram.record');

  /** @this {unknown} @param {unknown[]} args */
  function timerified(...args) {
    const startTime = now();
    const finish = () => {
      const duration = now() - startTime;
      histogram?.record(Math.max(1, Math.ceil(duration * 1e6)));
      publish(
        Object.assign(
          new PerformanceEntry(INTERNAL, { name: timed.name, entryType: 'function', startTime, duration, detail: args }),
          args,
        ),
      );
    };
    const result = new.target ? Reflect.construct(timed, args) : Reflect.apply(timed, this, args);
    if (!new.target && typeof result?.finally === 'function') return result.finally(finish);
    finish();
    return result;
  }
  return Object.defineProperties(timerified, { length: { value: timed.length }, name: { value: `timerified ${timed.name}` } });
}

/** @param {any} timing The Fetch Standard's timing info. @param {string} name @param {string} initiatorType @param {any[]} rest */
function markResourceTiming(timing, name, initiatorType, ...rest) {
  const [, cacheMode, , responseStatus, deliveryType = ''] = rest;
  const connection = timing.finalConnectionTimingInfo;
  const HEADER_ALLOWANCE = 300;
  const fields = {
    name,
    entryType: 'resource',
    startTime: timing.startTime,
    duration: timing.endTime - timing.startTime,
    initiatorType,
    nextHopProtocol: connection?.ALPNNegotiatedProtocol,
    workerStart: timing.finalServiceWorkerStartTime,
    redirectStart: timing.redirectStartTime,
    redirectEnd: timing.redirectEndTime,
    fetchStart: timing.postRedirectStartTime,
    domainLookupStart: connection?.domainLookupStartTime,
    domainLookupEnd: connection?.domainLookupEndTime,
    connectStart: connection?.connectionStartTime,
    connectEnd: connection?.connectionEndTime,
    secureConnectionStart: connection?.secureConnectionStartTime,
    requestStart: timing.finalNetworkRequestStartTime,
    responseStart: timing.finalNetworkResponseStartTime,
    responseEnd: timing.endTime,
    transferSize: cacheMode === 'local' ? 0 : timing.encodedBodySize + HEADER_ALLOWANCE,
    encodedBodySize: timing.encodedBodySize,
    decodedBodySize: timing.decodedBodySize,
    deliveryType,
    responseStatus,
  };
  return publish(new PerformanceResourceTiming(INTERNAL, fields));
}

module.exports = {
  ...searchesOf(() => Object.values(kept).flat()),
  clearMarks,
  clearMeasures: (/** @type {unknown} */ name) => clear('measure', name),
  clearResourceTimings: () => clear('resource'),
  mark,
  markResourceTiming,
  measure,
  searchesOf,
  setResourceTimingBufferSize: (/** @type {unknown} */ size) => void (mostResources = Number(size) >>> 0),
  subscribers,
  timerify,
};
