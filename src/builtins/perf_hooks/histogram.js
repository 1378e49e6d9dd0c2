'use strict';
const { illegalConstructor, invalidArgType, invalidThis, outOfRange } = require('../../runtime/errors.js');
const { validateInteger, validateNumber, validateObject } = require('../../runtime/validate.js');
const native = binding('histogram');

const LARGEST = 2n ** 63n - 1n;
const WHOLE_FIGURES = ['count', 'min', 'max', 'exceeds'];

/** @type {WeakMap<object, object>} */
const handles = new WeakMap();

/** @param {any} histogram */
function handleOf(histogram) {
  const handle = handles.get(histogram);
  if (handle === undefined) throw invalidThis('Histogram');
  return handle;
}

/** @template T @param {new () => T} Kind @param {object} handle @returns {T} */
function wrap(Kind, handle) {
  const histogram = Object.create(Kind.prototype);
  handles.set(histogram, handle);
  return histogram;
}

class Histogram {
  constructor() {
    throw illegalConstructor();
  }

  get mean() {
    return native.mean(handleOf(this));
  }

  get stddev() {
    return native.deviation(handleOf(this));
  }

  /** @param {number} percent @returns {bigint} */
  percentileBigInt(percent) {
    validateNumber(percent, 'percentile');
    if (!(percent > 0 && percent <= 100)) throw outOfRange('percentile', '> 0 && <= 100', percent);
    return native.percentile(handleOf(this), percent);
  }

  /** @param {number} percent */
  percentile(percent) {
    return Number(this.percentileBigInt(percent));
  }

  /** At 0, then at half of the way that is left to 100, until the largest value is reached. */
  get percentilesBigInt() {
    const handle = handleOf(this);
    const largest = native.percentile(handle, 100);
    /** @type {Map<number, bigint>} */
    const values = new Map();
    for (let left = 100, value = 0n; value < largest; left /= 2)
      values.set(100 - left, (value = native.percentile(handle, 100 - left)));
    return values.set(100, largest);
  }

  get percentiles() {
    return new Map(Array.from(this.percentilesBigInt, ([percent, value]) => [percent, Number(value)]));
  }

  reset() {
    native.reset(handleOf(this));
  }

  toJSON() {
    const { count, min, max, mean, exceeds, stddev, percentiles } = /** @type {any} */ (this);
    return { count, min, max, mean, exceeds, stddev, percentiles: Object.fromEntries(percentiles) };
  }

  /** @param {number} depth @param {any} options */
  [Symbol.for('nodejs.util.inspect.custom')](depth, options) {
    if (depth < 0) return this;
    const { count, min, max, mean, exceeds, stddev, percentiles } = /** @type {any} */ (this);
    return `Histogram ${require('util').inspect({ min, max, mean, exceeds, stddev, count, percentiles }, { ...options, depth })}`;
  }
}

WHOLE_FIGURES.forEach((name, figure) => {
  for (const [suffix, convert] of Object.entries({ '': Number, BigInt })) {
    Object.defineProperty(Histogram.prototype, name + suffix, {
      configurable: true,
      get() {
        return convert(native.wholeFigure(handleOf(this), figure));
      },
    });
  }
});

/** @param {unknown} value @param {string} name @param {number | bigint} least */
function validateWhole(value, name, least) {
  if (typeof value !== 'bigint') validateInteger(value, name, Number(least));
  else if (value < least || value > LARGEST) throw outOfRange(name, `>= ${least} && <= ${LARGEST}`, value);
}

class RecordableHistogram extends Histogram {
  /** @param {number | bigint} value */
  record(value) {
    validateWhole(value, 'val', 1);
    native.record(handleOf(this), value);
  }

  recordDelta() {
    native.recordDelta(handleOf(this));
  }

  /** @param {RecordableHistogram} other */
  add(other) {
    if (!(other instanceof RecordableHistogram)) throw invalidArgType('other', 'RecordableHistogram', other);
    native.add(handleOf(this), handleOf(other));
  }
}

/** @type {WeakMap<object, number>} */
const resolutions = new WeakMap();

class ELDHistogram extends Histogram {
  enable() {
    return native.sample(handleOf(this), resolutions.get(this));
  }

  disable() {
    return native.sample(handleOf(this), 0);
  }

  [Symbol.dispose]() {
    this.disable();
  }
}

/** @param {{ lowest?: number | bigint, highest?: number | bigint, figures?: number }} options */
function createHistogram(options = {}) {
  validateObject(options, 'options');
  const { lowest = 1, highest = Number.MAX_SAFE_INTEGER, figures = 3 } = options;
  validateWhole(lowest, 'options.lowest', 1);
  validateWhole(highest, 'options.highest', 2n * BigInt(lowest));
  return wrap(RecordableHistogram, native.create(lowest, highest, figures));
}

/** @param {{ resolution?: number }} options */
function monitorEventLoopDelay(options = {}) {
  validateObject(options, 'options');
  const { resolution = 10 } = options;
  validateInteger(resolution, 'options.resolution', 1);
  const histogram = wrap(ELDHistogram, native.create(1000, LARGEST, 3));
  resolutions.set(histogram, Math.min(resolution, 2 ** 31 - 1));
  return histogram;
}

module.exports = { Histogram, createHistogram, monitorEventLoopDelay };
