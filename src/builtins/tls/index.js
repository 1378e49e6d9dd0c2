// node:tls. OpenSSL loads with the first context or socket.
'use strict';
const { defineLazy } = require('../../runtime/lazy.js');
const tls = require('./settings.js');

// By the script that exports them.
const EXPORTS = {
  alpn: 'convertALPNProtocols',
  connect: 'connect',
  context: 'SecureContext createSecureContext getCiphers',
  identity: 'checkServerIdentity',
  server: 'Server createServer',
  socket: 'TLSSocket',
  trust: 'getCACertificates setDefaultCACertificates',
};

for (const [script, names] of Object.entries(EXPORTS)) {
  for (const name of names.split(' ')) defineLazy(tls, name, () => require(`builtins/tls/${script}`)[name]);
}
Object.defineProperty(tls, 'rootCertificates', {
  enumerable: true,
  get: () => require('./trust.js').getCACertificates('bundled'),
});

module.exports = tls;
