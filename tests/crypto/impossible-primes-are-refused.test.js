'use strict';
const assert = require('node:assert');
const { generatePrimeSync } = require('node:crypto');

assert.throws(() => generatePrimeSync(64, { add: 4n, rem: 2n }), { code: 'ERR_OUT_OF_RANGE' });
assert.strictEqual(generatePrimeSync(64, { add: 12n, rem: 11n, bigint: true }) % 12n, 11n);
