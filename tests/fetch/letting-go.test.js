// A body that is cancelled, aborted or dropped closes its connection, and leaves nothing on the signal.
'use strict';
const assert = require('node:assert');
const { getEventListeners, once } = require('node:events');
const { setTimeout: sleep } = require('node:timers/promises');
const { run } = require('../support.js');
const { serveHttp } = require('./servers.js');

run(async () => {
  let closed;
  const url = await serveHttp((request, response) => {
    closed = once(response, 'close');
    if (request.url === '/whole') return response.end('whole');
    request.socket.ref();
    response.write('start');
  });
  const controller = new AbortController();
  const { signal } = controller;

  await (await fetch(url, { signal })).body.cancel();
  await closed;
  const unread = await fetch(`${url}/whole`, { signal });
  assert.strictEqual(getEventListeners(signal, 'abort').length, 0);

  const reader = (await fetch(url, { signal })).body.getReader();
  await reader.read();
  const pending = reader.read();
  const idle = (await fetch(url, { signal })).body.getReader();
  controller.abort();
  await Promise.all([pending, idle.closed].map((promise) => assert.rejects(promise, { name: 'AbortError' })));
  await assert.rejects(unread.text(), { name: 'AbortError' });
  await closed;

  let collected = 0;
  for (let i = 0; i < 5; i++) await fetch(url).then(() => void closed.then(() => collected++));
  for (; collected === 0; await sleep(1)) Array.from({ length: 20 }, () => new ArrayBuffer(2 ** 22));
  setImmediate(process.exit);
});
