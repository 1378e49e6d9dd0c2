// A dispatcher, as the undici package makes them, takes the place of the network.
'use strict';
const assert = require('node:assert');
const { gzipSync } = require('node:zlib');
const { run } = require('../support.js');

const dispatcher = {
  dispatch({ origin, path, method, headers, body }, handler) {
    handler.onConnect(() => {});
    if (path === '/fail') return handler.onError(new Error('refused'));
    handler.onHeaders(201, [Buffer.from('Content-Encoding'), Buffer.from('gzip')], () => {}, 'Created');
    handler.onData(gzipSync(`${method} ${origin}${path} ${headers.a} ${body}`));
    handler.onComplete([]);
  },
};

run(async () => {
  const response = await fetch('http://127.0.0.1:2/p?q', { dispatcher, method: 'PUT', headers: { a: '1' }, body: 'text' });
  assert.deepStrictEqual([response.status, await response.text()], [201, 'PUT http://127.0.0.1:2/p?q 1 text']);
  globalThis[Symbol.for('undici.globalDispatcher.1')] = dispatcher;
  await assert.rejects(fetch('http://127.0.0.1:2/fail'), ({ cause }) => cause.message === 'refused');
});
