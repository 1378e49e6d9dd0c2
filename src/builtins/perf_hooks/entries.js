// What the performance timeline holds.
'use strict';
const { codedError, illegalConstructor, missingArgs } = require('../../runtime/errors.js');
const { validateNumber, validateObject } = require('../../runtime/validate.js');
const { now } = binding('runtime');

/** Passed to a constructor that programs may not call. */
const INTERNAL = Symbol('internal');

class PerformanceEntry {
  #fields;

  /** @param {unknown} key @param {{ name: string, entryType: string, startTime: number, duration: number, detail?: unknown }} fields */
  constructor(key = undefined, fields) {
    if (key !== INTERNAL) throw illegalConstructor();
    this.#fields = fields;
  }

  get name() {
    return this.#fields.name;
  }
  get entryType() {
    return this.#fields.entryType;
  }
  get startTime() {
    return this.#fields.startTime;
  }
  get duration() {
    return this.#fields.duration;
  }
  get detail() {
    return this.#fields.detail;
  }

  /** @returns {Record<string, any>} */
  toJSON() {
    return { ...this.#fields };
  }

  /** @param {number} depth @param {any} options */
  [Symbol.for('nodejs.util.inspect.custom')](depth, options) {
    return depth < 0 ? this : `${this.constructor.name} ${require('util').inspect(this.toJSON(), { ...options, depth })}`;
  }
}

/** @param {any} time @param {string} name @returns {number} */
function checkTime(time, name) {
  validateNumber(time, name);
  if (time < 0) throw codedError(TypeError, 'ERR_PERFORMANCE_INVALID_TIMESTAMP', `${time} is not a valid timestamp`);
  return time;
}

/** @param {unknown} detail */
const copyDetail = (detail) =>
  detail === undefined || detail === null ? null : require('builtins/clone/index').structuredClone(detail);

class PerformanceMark extends PerformanceEntry {
  /** @param {unknown} name @param {{ startTime?: number, detail?: unknown } | null} [options] */
  constructor(name, options = undefined) {
    if (arguments.length === 0) throw missingArgs('name');
    validateObject(options ?? {}, 'options');
    const startTime = checkTime(options?.startTime ?? now(), 'startTime');
    super(INTERNAL, { name: `${name}`, entryType: 'mark', startTime, duration: 0, detail: copyDetail(options?.detail) });
  }
}

class PerformanceMeasure extends PerformanceEntry {}

class PerformanceResourceTiming extends PerformanceEntry {}

const RESOURCE_FIELDS =
  'initiatorType nextHopProtocol workerStart redirectStart redirectEnd fetchStart domainLookupStart domainLookupEnd connectStart ' +
  'connectEnd secureConnectionStart requestStart responseStart responseEnd transferSize encodedBodySize decodedBodySize ' +
  'deliveryType responseStatus';
for (const name of RESOURCE_FIELDS.split(' ')) {
  Object.defineProperty(PerformanceResourceTiming.prototype, name, {
    configurable: true,
    enumerable: true,
    get() {
      return this.toJSON()[name];
    },
  });
}

for (const Kind of [PerformanceMark, PerformanceMeasure, PerformanceResourceTiming]) {
  Object.defineProperty(Kind.prototype, Symbol.toStringTag, { value: Kind.name, configurable: true });
}

module.exports = {
  INTERNAL,
  PerformanceEntry,
  PerformanceMark,
  PerformanceMeasure,
  PerformanceResourceTiming,
  checkTime,
  copyDetail,
};
