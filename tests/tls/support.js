// Certificates, made afresh by the openssl command, and servers on the loopback.
'use strict';
const { execFileSync } = require('node:child_process');
const { once } = require('node:events');
const fs = require('node:fs');
const { tempFolder } = require('../support.js');

const host = '127.0.0.1';

function authority() {
  const folder = tempFolder();
  function make(name, ...args) {
    const files = { key: `${folder}/${name}.key`, cert: `${folder}/${name}.pem` };
    const common = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2'.split(' ');
    execFileSync('openssl', [...common, '-subj', `/CN=${name}`, '-keyout', files.key, '-out', files.cert, ...args], {
      stdio: 'pipe',
    });
    return { files, key: fs.readFileSync(files.key), cert: fs.readFileSync(files.cert) };
  }
  const root = make('root');
  return {
    ca: root.cert,
    file: root.files.cert,
    issue(name, names = `DNS:${name},IP:${host}`) {
      const { key, cert } = make(name, '-CA', root.files.cert, '-CAkey', root.files.key, '-addext', `subjectAltName=${names}`);
      return { key, cert };
    },
  };
}

// The server does not keep the test running.
async function listen(server) {
  await once(server.unref().listen(0, host), 'listening');
  return { host, port: server.address().port };
}

module.exports = { authority, listen };
