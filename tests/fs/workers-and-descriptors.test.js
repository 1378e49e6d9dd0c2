// A worker's open files close when it ends, except one that it has handed over.
const assert = require('node:assert');
const { once } = require('node:events');
const fs = require('node:fs');
const { Worker, isMainThread, parentPort } = require('node:worker_threads');
const { run } = require('../support.js');

run(async () => {
  if (!isMainThread) {
    const handle = await fs.promises.open(__filename);
    parentPort.postMessage({ handle, leftOpen: fs.openSync(__filename) }, [handle]);
    return assert.strictEqual(handle.fd, -1);
  }
  const worker = new Worker(__filename);
  const [[{ handle, leftOpen }]] = await Promise.all([once(worker, 'message'), once(worker, 'exit')]);
  assert.throws(() => fs.fstatSync(leftOpen), { code: 'EBADF' });
  assert.match(await handle.readFile('utf8'), /^\/\/ A worker/);
  await handle.close();
});
