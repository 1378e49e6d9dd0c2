// The server picks a certificate by name, in its own time, and a protocol; a session skips all that, for the same name only.
'use strict';
const assert = require('node:assert');
const { once } = require('node:events');
const tls = require('node:tls');
const { run } = require('../support.js');
const { authority, listen } = require('./support.js');

const { ca, issue } = authority();
const other = tls.createSecureContext(issue('other.test'));
const options = {
  ...issue('server.test'),
  SNICallback: (name, done) => setImmediate(done, null, name === 'other.test' ? other : null),
  ALPNCallback: ({ protocols }) => protocols.findLast((name) => name !== 'refused'),
};

run(async () => {
  const address = await listen(
    tls.createServer(options, (socket) => socket.end(`${socket.servername} ${socket.alpnProtocol}`)),
  );
  for (const maxVersion of ['TLSv1.2', 'TLSv1.3']) {
    for (const servername of ['server.test', 'other.test']) {
      let session;
      for (const isResumed of [false, true]) {
        const client = tls.connect({ ...address, ca, servername, maxVersion, session, ALPNProtocols: ['a', 'b'] });
        await once(
          client.on('session', (made) => (session = made)),
          'secureConnect',
        );
        assert.strictEqual(client.isSessionReused(), isResumed);
        assert.strictEqual(client.getPeerCertificate().subject.CN, servername);
        assert.strictEqual((await client.toArray()).join(''), `${servername} b`);
      }
      const stray = tls.connect({ ...address, maxVersion, session, servername: 'third.test', rejectUnauthorized: false });
      await once(stray.resume(), 'secureConnect');
      assert.ok(!stray.isSessionReused());
    }
  }
  const [error] = await once(tls.connect({ ...address, ca, ALPNProtocols: ['refused'] }), 'error');
  assert.strictEqual(error.code, 'ERR_SSL_TLSV1_ALERT_NO_APPLICATION_PROTOCOL');
});
