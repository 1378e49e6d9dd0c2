const assert = require('node:assert');
const cluster = require('node:cluster');
const { once } = require('node:events');
const net = require('node:net');
const { run } = require('../support.js');

if (cluster.isWorker) {
  net.createServer((socket) => socket.end(`${cluster.worker.id}`)).listen(0, '127.0.0.1');
} else {
  run(async () => {
    const [{ port }] = await once(cluster.fork(), 'listening');
    assert.strictEqual((await once(cluster.fork(), 'listening'))[0].port, port);
    async function visit(times) {
      let ids = '';
      while (ids.length < times) ids += await net.connect(port, '127.0.0.1').toArray();
      return ids;
    }
    assert.strictEqual(await visit(4), '1212');

    // A connection that a dying worker never took goes to another.
    cluster.workers[1].kill('SIGKILL');
    assert.strictEqual(await visit(2), '22');
    await new Promise((resolve) => cluster.disconnect(resolve));
  });
}
