'use strict';
const assert = require('node:assert');
const { createHistogram } = require('node:perf_hooks');
const { seeded } = require('../support.js');

const random = seeded(3);
const values = Array.from({ length: 10_000 }, () => Math.ceil(2 ** (random() * 40)));
const [histogram, half] = [createHistogram(), createHistogram()];
values.forEach((value, i) => (i % 2 ? histogram : half).record(value));
histogram.add(half);
values.sort((a, b) => a - b);

const assertNear = (actual, expected) => assert.ok(Math.abs(actual / expected - 1) <= 0.001, `${actual} is not ${expected}`);
assert.strictEqual(histogram.countBigInt, 10_000n);
assertNear(histogram.min, values[0]);
assertNear(histogram.max, values.at(-1));
assertNear(histogram.mean, values.reduce((sum, value) => sum + value) / values.length);
for (const percent of [1, 50, 90, 99, 100]) assertNear(histogram.percentile(percent), values[percent * 100 - 1]);

const bounded = createHistogram({ highest: 100 });
bounded.record(101n);
assert.deepStrictEqual([bounded.count, bounded.exceeds, bounded.mean], [0, 1, NaN]);
assert.throws(() => bounded.record(0), { code: 'ERR_OUT_OF_RANGE' });
assert.throws(() => bounded.percentile(101), { code: 'ERR_OUT_OF_RANGE' });
