// A key and a self-signed certificate for the loopback.
'use strict';

const args =
  'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout - -subj /CN=bench -addext subjectAltName=IP:127.0.0.1';
const pem = require('node:child_process').execFileSync('openssl', args.split(' '), { encoding: 'utf8', stdio: 'pipe' });
const [key, cert] = pem.split(/(?=-----BEGIN CERTIFICATE)/);

module.exports = { key, cert };
