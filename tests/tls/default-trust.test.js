'use strict';
const assert = require('node:assert');
const { execFile, execFileSync } = require('node:child_process');
const fs = require('node:fs');
const https = require('node:https');
const { promisify } = require('node:util');
const { run, tempFolder } = require('../support.js');
const { authority, listen } = require('./support.js');

const { file, issue } = authority();
const folder = tempFolder();
fs.copyFileSync(file, `${folder}/root.pem`);
execFileSync('openssl', ['rehash', folder]);
const windowsFile = `${tempFolder()}/saved.pem`;
fs.writeFileSync(windowsFile, `\ufeff${fs.readFileSync(file, 'utf8').replaceAll('\n', '\r\n')}`);

run(async () => {
  const { host, port } = await listen(https.createServer(issue('server.test'), (request, response) => response.end('trusted')));
  const script = `fetch('https://${host}:${port}').then((r) => r.text(), (error) => error.cause.code).then(console.log)`;
  const outcome = async (env) => (await promisify(execFile)(process.execPath, ['-e', script], { env })).stdout.trim();
  assert.strictEqual(await outcome({}), 'UNABLE_TO_VERIFY_LEAF_SIGNATURE');
  for (const env of [{ NODE_EXTRA_CA_CERTS: windowsFile }, { SSL_CERT_FILE: file }, { SSL_CERT_DIR: folder }]) {
    assert.strictEqual(await outcome(env), 'trusted');
  }
});
