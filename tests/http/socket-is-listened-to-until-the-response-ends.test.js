'use strict';
const assert = require('node:assert');
const { once } = require('node:events');
const http = require('node:http');
const { run } = require('../support.js');
const { listen } = require('../net/support.js');

// node-fetch tells a body that was cut short from a whole one by this count.
run(async () => {
  const server = http.createServer();
  const address = await listen(server);
  for (const isReused of [false, true]) {
    const request = http.get(address);
    const [, answer] = await once(server, 'request');
    answer.write('part');
    const [response] = await once(request, 'response');
    const { socket } = response;
    assert.deepStrictEqual([request.reusedSocket, socket.listenerCount('data')], [isReused, 1]);
    answer.end();
    await once(response.resume(), 'close');
    assert.strictEqual(socket.listenerCount('data'), 0);
  }
});
