'use strict';
const assert = require('node:assert');
const { spawn } = require('node:child_process');
const { once } = require('node:events');
const { run } = require('../support.js');
const { exchange, host } = require('../net/support.js');

const program = `
  const server = require('node:http').createServer((request, response) => response.end('last words', () => process.exit()));
  server.listen(0, '${host}', () => console.log(String(server.address().port)));
`;

run(async () => {
  const child = spawn(process.execPath, ['-e', program], { stdio: ['ignore', 'pipe', 'inherit'] });
  const port = Number(await once(child.stdout, 'data'));
  assert.match(await exchange({ host, port }, 'GET / HTTP/1.1\r\nHost: a\r\n\r\n'.repeat(2)), /last words$/);
});
