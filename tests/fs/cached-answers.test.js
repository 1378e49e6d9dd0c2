// Within an I/O callback, small reads may be answered from the kernel's caches. Nothing else may show it.
const assert = require('node:assert');
const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const { run, tempFolder } = require('../support.js');

process.chdir(tempFolder());
fs.symlinkSync('file', 'link');
execFileSync('mkfifo', ['fifo']);

run(async () => {
  for (const size of [0, 1, 65_536, 65_537]) {
    await fs.promises.writeFile('file', 'x'.repeat(size));
    const order = [];
    const reading = fs.promises.readFile('link', 'utf8').finally(() => order.push('read'));
    setImmediate(() => order.push('immediate'));
    assert.strictEqual((await reading).length, size);
    assert.deepStrictEqual(order, ['immediate', 'read']);
    assert.deepStrictEqual(await fs.promises.stat('link'), fs.statSync('file'));
    assert.strictEqual(Buffer.concat(await fs.createReadStream('file').toArray()).length, size);
    assert((await fs.promises.lstat('link')).isSymbolicLink());
  }
  assert.match(await fs.promises.readFile('/proc/self/status', 'utf8'), /^Name:/);
  await assert.rejects(fs.promises.readFile('.'), { code: 'EISDIR' });
  await assert.rejects(fs.promises.readFile('missing'), { code: 'ENOENT', syscall: 'open' });
  const [text] = await Promise.all([fs.promises.readFile('fifo', 'utf8'), fs.promises.writeFile('fifo', 'through')]);
  assert.strictEqual(text, 'through');
});
