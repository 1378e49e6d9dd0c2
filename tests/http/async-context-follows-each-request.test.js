'use strict';
const assert = require('node:assert');
const http = require('node:http');
const { run } = require('../support.js');
const { listen } = require('../net/support.js');

const storage = new (require('node:async_hooks').AsyncLocalStorage)();

run(async () => {
  const address = await listen(http.createServer((request, response) => response.end()));
  const agent = new http.Agent({ keepAlive: true, maxSockets: 1 });
  const get = () =>
    new Promise((resolve) =>
      http.get({ ...address, agent }, (response) => response.resume().on('end', () => resolve(storage.getStore()))),
    );
  assert.deepStrictEqual(await Promise.all([1, 2, 3].map((store) => storage.run(store, get))), [1, 2, 3]);
  agent.destroy();
});
