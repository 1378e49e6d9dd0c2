const assert = require('node:assert');
const fs = require('node:fs');
const { run, tempFolder } = require('../support.js');

const file = `${tempFolder()}/file`;

run(async () => {
  for (const size of [16, 2 ** 20]) {
    const memory = new ArrayBuffer(size, { maxByteLength: size });
    const writing = fs.promises.writeFile(file, new Uint8Array(memory).fill(7));
    memory.resize(0);
    await writing;
    assert.deepStrictEqual(fs.readFileSync(file), Buffer.alloc(size, 7));
  }

  const handle = await fs.promises.open(file, 'w+');
  const pieces = Array.from({ length: 3000 }, (_, i) => Uint8Array.of(i));
  assert.strictEqual((await handle.writev(pieces)).bytesWritten, pieces.length);
  const target = new Uint8Array(8).subarray(2);
  const reading = handle.read(target, 1, 3, 5n);
  await handle.close();
  assert.strictEqual((await reading).bytesRead, 3);
  assert.deepStrictEqual([...target], [0, 5, 6, 7, 0, 0]);
  await assert.rejects(handle.stat(), { code: 'EBADF' });
});
