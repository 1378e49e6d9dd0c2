'use strict';
const assert = require('node:assert');
const { seeded } = require('../support.js');

const random = seeded(1);
const TYPES = { Int16: 2, UInt16: 2, Int32: 4, UInt32: 4, BigInt64: 8, BigUInt64: 8, Float: 4, Double: 8 };
const viewName = (type) => ({ Float: 'Float32', Double: 'Float64' })[type] ?? type.replace('UI', 'Ui');

for (let round = 0; round < 200; round++) {
  const buffer = Buffer.from(Array.from({ length: 12 }, () => random() * 256));
  const view = new DataView(buffer.buffer, buffer.byteOffset);
  for (const order of ['LE', 'BE']) {
    for (const [type, size] of Object.entries(TYPES)) {
      const value = buffer[`read${type}${order}`](3);
      assert.strictEqual(value, view[`get${viewName(type)}`](3, order === 'LE'));
      const copy = Buffer.alloc(size);
      assert.strictEqual(copy[`write${type}${order}`](value), size);
      assert.strictEqual(copy[`read${type}${order}`](), value);
      assert.throws(() => copy[`read${type}${order}`](1), { code: 'ERR_OUT_OF_RANGE' });
    }
    for (let size = 1; size <= 6; size++) {
      const bytes = buffer.subarray(0, size);
      const unsigned = BigInt(`0x${(order === 'LE' ? Buffer.from(bytes).reverse() : bytes).toString('hex')}`);
      assert.strictEqual(buffer[`readUInt${order}`](0, size), Number(unsigned));
      const signed = buffer[`readInt${order}`](0, size);
      assert.strictEqual(signed, Number(BigInt.asIntN(size * 8, unsigned)));
      const copy = Buffer.alloc(size);
      copy[`writeInt${order}`](signed, 0, size);
      assert.deepStrictEqual(copy, bytes);
    }
  }
}
