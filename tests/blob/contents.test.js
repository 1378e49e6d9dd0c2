'use strict';
const assert = require('node:assert');
const fs = require('node:fs');
const { run, seeded, tempFolder } = require('../support.js');

run(async () => {
  const source = Buffer.from('cde');
  const blob = new Blob(['ab', source, new Blob(['', 'fgh']), 1], { type: 'Text/Plain' });
  source.fill(0);
  (await blob.bytes()).fill(0);
  for await (const chunk of blob.stream()) chunk.fill(0);
  assert.deepStrictEqual([blob.size, blob.type, await blob.text()], [9, 'text/plain', 'abcdefgh1']);

  const random = seeded(3);
  for (let i = 0; i < 200; i++) {
    const [start, end] = [random(), random()].map((fraction) => Math.floor(fraction * 24) - 12);
    assert.strictEqual(await blob.slice(start, end).text(), 'abcdefgh1'.slice(start, end));
  }
  const file = new File([blob], 'a.txt', { lastModified: 5 });
  assert.deepStrictEqual([file.name, file.lastModified, file.size, file.type], ['a.txt', 5, 9, '']);
  const [blobCopy, fileCopy] = structuredClone([blob.slice(1, 4), file]);
  assert.deepStrictEqual([await blobCopy.text(), fileCopy.name, await fileCopy.text()], ['bcd', 'a.txt', 'abcdefgh1']);

  const path = `${tempFolder()}/file`;
  fs.writeFileSync(path, 'on disk');
  const backed = new Blob(['<', (await fs.openAsBlob(path)).slice(3), '>']);
  assert.strictEqual(await new Response(backed.stream()).text(), '<disk>');
  fs.appendFileSync(path, ', changed');
  await assert.rejects(backed.text(), { name: 'NotReadableError' });

  assert.throws(() => new Blob('text'), { code: 'ERR_INVALID_ARG_TYPE' });
});
