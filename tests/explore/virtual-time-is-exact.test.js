// flags: --virtual-time
'use strict';
const assert = require('node:assert');
const { execFile } = require('node:child_process');
const { pbkdf2 } = require('node:crypto');
const { once } = require('node:events');
const { readFile } = require('node:fs/promises');
const http = require('node:http');
const { setImmediate: nextTurn, setTimeout: sleep } = require('node:timers/promises');
const { promisify } = require('node:util');
const { run } = require('../support.js');

const DAY = 86_400_000;
const clocks = () => [Date.now(), +new Date(), performance.now(), Number(process.hrtime.bigint()) / 1e6];

async function assertTakes(ms, action) {
  const before = clocks();
  await action();
  assert.deepStrictEqual(
    clocks().map((time, i) => time - before[i]),
    [ms, ms, ms, ms],
  );
}

run(async () => {
  await assertTakes(DAY, () => sleep(DAY));
  await assertTakes(3_600_000, async () => {
    for (let second = 0; second < 3600; second++) await sleep(1000);
  });
  assert.strictEqual(performance.timeOrigin + performance.now(), Date.now());
  assert.strictEqual(new Intl.DateTimeFormat().format(), new Intl.DateTimeFormat().format(Date.now()));
  assert.ok(new (class extends Date {})() instanceof Date && new Date(5).getTime() === 5 && new Date().constructor === Date);

  // The clock does not jump to this timer while work is in flight.
  const pending = setTimeout(() => {}, DAY);
  await assertTakes(0, () => Promise.all([readFile(__filename), promisify(pbkdf2)('a', 'b', 50_000, 32, 'sha256')]));
  await assertTakes(0, () => promisify(execFile)('sleep', ['0.05']));

  const server = http.createServer((request, response) => request.url === '/slow' && setTimeout(() => response.end(), 2500));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${server.address().port}`;
  await assertTakes(2500, async () => (await fetch(`${url}/slow`)).text());
  await assertTakes(60_000, () =>
    assert.rejects(fetch(url, { signal: AbortSignal.timeout(60_000) }), { name: 'TimeoutError' }),
  );
  server.close().closeAllConnections();
  clearTimeout(pending);

  await assertTakes(5000, () => {
    for (const end = Date.now() + 5000; Date.now() < end;);
  });
  await assertTakes(30, async () => {
    let done = false;
    setTimeout(() => (done = true), 30);
    while (!done) await nextTurn();
  });
});
