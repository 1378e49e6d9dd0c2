// curl and `openssl s_client` accept the HTTPS server.
'use strict';
const assert = require('node:assert');
const { execFile } = require('node:child_process');
const https = require('node:https');
const { promisify } = require('node:util');
const { run } = require('../support.js');
const { authority, listen } = require('./support.js');

const { file, issue } = authority();
const body = 'x'.repeat(300_000);

run(async () => {
  const { host, port } = await listen(https.createServer(issue('server.test'), (request, response) => response.end(body)));
  const url = `https://${host}:${port}/`;
  const curl = await promisify(execFile)('curl', ['-q', '-sS', '--noproxy', '*', '--cacert', file, url, url]);
  assert.strictEqual(curl.stdout, body + body);

  for (const version of ['-tls1_2', '-tls1_3']) {
    const args = ['s_client', '-connect', `${host}:${port}`, '-CAfile', file, '-verify_return_error', '-quiet', version];
    const session = promisify(execFile)('openssl', args);
    session.child.stdin.end('GET / HTTP/1.1\r\nHost: server.test\r\nConnection: close\r\n\r\n');
    assert.ok((await session).stdout.endsWith(`\r\n\r\n${body}`));
  }
});
