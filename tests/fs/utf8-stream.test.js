// Short writes that split characters, and a reopen in between, lose nothing.
const assert = require('node:assert');
const { once } = require('node:events');
const fs = require('node:fs');
const { run, tempFolder } = require('../support.js');

const shortWrites = {
  write: (fd, bytes, callback) => fs.write(fd, bytes.subarray(0, 5), callback),
  writeSync: (fd, bytes) => fs.writeSync(fd, bytes.subarray(0, 5)),
};

run(async () => {
  for (const sync of [false, true]) {
    const dest = `${tempFolder()}/logs/current`;
    const log = new fs.Utf8Stream({ dest, sync, mkdir: true, minLength: 64, fs: shortWrites });
    for (let i = 0; i < 50; i++) log.write('é😀\n');
    await new Promise((resolve) => log.flush(resolve));
    fs.renameSync(dest, `${dest}.1`);
    log.reopen();
    log.write('last');
    log.end();
    await once(log, 'close');
    assert.strictEqual(fs.readFileSync(`${dest}.1`, 'utf8'), 'é😀\n'.repeat(50));
    assert.strictEqual(fs.readFileSync(dest, 'utf8'), 'last');
  }
});
