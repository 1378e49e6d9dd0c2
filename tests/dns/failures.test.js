'use strict';
const assert = require('node:assert');
const { run } = require('../support.js');
const { record, startServer, u16 } = require('./server.js');

run(async () => {
  let answer;
  let questions = 0;
  const resolver = await startServer(() => (questions++, answer));

  answer = 3;
  await assert.rejects(resolver.resolveMx('gyre.test'), { code: 'ENOTFOUND', message: 'queryMx ENOTFOUND gyre.test' });
  answer = 2;
  await assert.rejects(resolver.resolve4('gyre.test'), { code: 'ESERVFAIL' });
  for (const damaged of [record(1, Buffer.of(1, 2)), record(1, Buffer.alloc(4)).subarray(0, -1), record(5, u16(0xffff))]) {
    answer = [damaged];
    await assert.rejects(resolver.resolve4('gyre.test'), { code: 'EBADRESP' });
  }
  questions = 0;
  assert.throws(() => resolver.resolve4('gyre.test\0.other.test'), { code: 'ERR_INVALID_ARG_VALUE' });
  await assert.rejects(resolver.resolve4(`${'a'.repeat(64)}.test`), { code: 'EBADNAME' });
  assert.strictEqual(questions, 0);

  answer = undefined;
  const unanswered = resolver.resolve4('gyre.test');
  assert.throws(() => resolver.setServers(['127.0.0.1']), { code: 'ERR_DNS_SET_SERVERS_FAILED' });
  resolver.cancel();
  await assert.rejects(unanswered, { code: 'ECANCELLED' });

  for (const options of [
    { timeout: 20, tries: 2 },
    { maxTimeout: 20, tries: 2 },
  ]) {
    let tries = 0;
    const impatient = await startServer(() => void tries++, options);
    await assert.rejects(impatient.resolve4('gyre.test'), { code: 'ETIMEOUT' });
    assert.strictEqual(tries, 2);
  }
});
