'use strict';
const assert = require('node:assert');
const https = require('node:https');
const { setTimeout: sleep } = require('node:timers/promises');
const tls = require('node:tls');
const { run } = require('../support.js');
const { authority } = require('../tls/support.js');
const { listen } = require('./servers.js');

run(async () => {
  const { ca, issue } = authority();
  const sockets = new Set();
  const server = https.createServer(issue('elsewhere.test'), (request, response) => {
    sockets.add(request.socket);
    if (request.url === '/cut') response.write('part', () => response.destroy());
    else request.pipe(response);
  });
  const url = await listen(server, 'https');
  const refusal = (address) => fetch(address).then(assert.fail, ({ cause }) => cause.code);

  assert.strictEqual(await refusal(url), 'UNABLE_TO_VERIFY_LEAF_SIGNATURE');
  tls.setDefaultCACertificates([`${ca}`]);
  assert.strictEqual(await refusal(url.replace('127.0.0.1', 'localhost')), 'ERR_TLS_CERT_ALTNAME_INVALID');

  for (const size of [1, 2 ** 23, 100000]) {
    const body = require('node:crypto').randomBytes(size);
    const response = await fetch(url, { method: 'POST', body });
    // Long enough for the connection to be paused.
    await sleep(20);
    assert.ok(body.equals(Buffer.concat(await Array.fromAsync(response.body))));
  }
  assert.strictEqual(sockets.size, 1);
  await assert.rejects((await fetch(`${url}/cut`)).text(), { message: 'terminated' });
});
