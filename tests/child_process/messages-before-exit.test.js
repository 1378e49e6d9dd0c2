// Messages arrive whole and in order, even when the child exits with most of them still queued.
const assert = require('node:assert');
const { fork } = require('node:child_process');
const { called } = require('../support.js');

const sizes = [1, 3e6, 0, 70_000, 5];
if (process.send) {
  for (const size of sizes) process.send('é\n'.repeat(size));
  process.exit(0);
}
for (const serialization of ['json', 'advanced']) {
  const received = [];
  const child = fork(__filename, { serialization }).on('message', (text) => received.push(text.length / 2));
  child.on(
    'close',
    called(() => assert.deepStrictEqual(received, sizes)),
  );
}
