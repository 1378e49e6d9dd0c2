// What was written before the handshake is sent only to a server that passes every check, and a refused client is not heard.
'use strict';
const assert = require('node:assert');
const { once } = require('node:events');
const tls = require('node:tls');
const { called, run } = require('../support.js');
const { authority, listen } = require('./support.js');

const { ca, issue } = authority();
const identity = issue('server.test');

run(async () => {
  const heard = [];
  const onSocket = (socket) => socket.on('error', () => {}).on('data', (data) => heard.push(`${data}`));
  const address = await listen(tls.createServer(identity, onSocket));
  const pinned = () => Object.assign(new Error('not the pinned key'), { code: 'PINNED' });
  for (const maxVersion of ['TLSv1.2', 'TLSv1.3']) {
    for (const [options, code] of [
      [{}, 'UNABLE_TO_VERIFY_LEAF_SIGNATURE'],
      [{ rejectUnauthorized: null }, 'UNABLE_TO_VERIFY_LEAF_SIGNATURE'],
      [{ ca, servername: 'other.test' }, 'ERR_TLS_CERT_ALTNAME_INVALID'],
      [{ ca, checkServerIdentity: pinned }, 'PINNED'],
    ]) {
      const client = tls.connect({ ...address, maxVersion, ...options });
      client.write('secret', called(assert.ok));
      assert.strictEqual((await once(client, 'error'))[0].code, code);
    }
  }
  await once(
    tls
      .connect({ ...address, ca })
      .resume()
      .end('welcome'),
    'close',
  );

  const strict = await listen(tls.createServer({ ...identity, ca, requestCert: true }, onSocket));
  for (const options of [{}, authority().issue('stranger'), issue('member')]) {
    const client = tls.connect({ ...strict, ca, ...options });
    await new Promise((resolve) =>
      client
        .on('error', () => {})
        .on('close', resolve)
        .resume()
        .end('hello'),
    );
  }
  assert.deepStrictEqual(heard, ['welcome', 'hello']);
});
