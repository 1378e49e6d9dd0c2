// Each socket arrives with its own message, and the server counts it until the child closes it.
const assert = require('node:assert');
const { fork } = require('node:child_process');
const net = require('node:net');
const { called } = require('../support.js');

const COUNT = 20;
if (process.send) {
  process.on('message', ({ port }, socket) => socket?.end(`${port}`));
} else {
  const child = fork(__filename);
  let accepted = 0;
  const server = net.createServer({ pauseOnConnect: true }, (socket) => {
    child.send({ padding: 'x'.repeat(100_000) });
    child.send({ port: socket.remotePort }, socket);
    if (++accepted === COUNT) server.close(called(() => child.disconnect()));
  });
  server.listen(0, '127.0.0.1', () => {
    for (let i = 0; i < COUNT; i++) {
      const client = net.connect(server.address().port, '127.0.0.1');
      client.on(
        'data',
        called((port) => assert.strictEqual(Number(port), client.localPort)),
      );
    }
  });
}
