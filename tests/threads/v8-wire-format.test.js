'use strict';
const assert = require('node:assert');
const v8 = require('node:v8');
const random = require('../support.js').seeded(2);

// As Node.js 26 serialises them.
const STORED = [
  [
    'ff0f6f490e006304e900ac20220161490222046c69737441054e000000000000f83f4903305f542400057b03',
    { a: 1, 7: 'é€', list: [1.5, -2, null, undefined, true] },
  ],
  ['ff0f610349004902490449062201785a2000000000000000004000000000000000400303', Object.assign([1, , 3], { x: 2n ** 70n })],
  ['ff0f3b4400000000000014402752220161112c013a02', new Map([[new Date(5), new Set([/a/gu])]])],
  [
    'ff0f41035c0a0268695c0808000000000000f03f42020102240003',
    [Buffer.from('hi'), Float64Array.of(1), Uint8Array.of(1, 2).buffer],
  ],
  ['ff0f41046e000000000000f03f73220173797a110100000000000000240004', [Object(1), Object('s'), Object(true), Object(-1n)]],
  ['ff0f72526d22016d732201736349022e', Object.assign(new RangeError('m', { cause: 1 }), { stack: 's' })],
];

for (const [hex, value] of STORED) {
  assert.deepStrictEqual(v8.deserialize(Buffer.from(hex, 'hex')), value);
  // A hole may be written in either of two ways.
  if (!value.x) assert.strictEqual(v8.serialize(value).toString('hex'), hex);
}

// Damaged data gives a value or one of the reader's own errors.
const BYTES = [...Buffer.from('oA{a@$^VB~tuRr;:\',"cSZzs\\\\-?'), 0, 1, 0x7f, 0x80, 0xff];
for (let i = 0; i < 20_000; i++) {
  const bytes = Buffer.from(STORED[i % STORED.length][0], 'hex');
  for (let count = 1 + (i % 3); count--;)
    bytes[Math.floor(random() * bytes.length)] = BYTES[Math.floor(random() * BYTES.length)];
  try {
    v8.deserialize(bytes.subarray(0, i % 5 ? bytes.length : random() * bytes.length));
  } catch (error) {
    assert.match(error.message, /^Unable to deserialize|^Read\w+\(\) failed/, bytes.toString('hex'));
  }
}
assert.throws(() => v8.deserialize(Buffer.from(`ff0f${'4101'.repeat(100_000)}`, 'hex')), RangeError);
