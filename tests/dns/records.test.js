'use strict';
const assert = require('node:assert');
const { run } = require('../support.js');
const { QUESTION_NAME, counted, name, record, startServer, u16, u32 } = require('./server.js');

const RECORDS = [
  record(5, name('alias.test')),
  record(1, Buffer.of(192, 0, 2, 1)),
  record(28, Buffer.alloc(15), Buffer.of(1)),
  record(15, u16(10), counted('mail'), QUESTION_NAME),
  record(16, counted('a"\\\0'), counted('\xe9')),
  record(33, u16(1), u16(2), u16(443), name('srv.test')),
  record(6, name('ns.test'), name('admin.test'), ...[2 ** 32 - 1, 2, 3, 4, 5].map(u32)),
  record(35, u16(1), u16(2), counted('u'), counted('E2U'), counted('!.*!'), Buffer.of(0)),
  record(257, Buffer.of(128), counted('issue'), Buffer.from('ca.test')),
  record(52, Buffer.of(3, 1, 1, 0xab, 0xcd)),
  record(12, name('host.test')),
  record(999, Buffer.of(1)),
];

const EXPECTED = {
  A: ['192.0.2.1'],
  AAAA: ['::1'],
  CNAME: ['alias.test'],
  MX: [{ exchange: 'mail.gyre.test', priority: 10, type: 'MX' }],
  TXT: [['a"\\\0', 'é']],
  SRV: [{ name: 'srv.test', port: 443, priority: 1, weight: 2, type: 'SRV' }],
  SOA: { nsname: 'ns.test', hostmaster: 'admin.test', serial: 2 ** 32 - 1, refresh: 2, retry: 3, expire: 4, minttl: 5 },
  NAPTR: [{ flags: 'u', service: 'E2U', regexp: '!.*!', replacement: '', order: 1, preference: 2 }],
  CAA: [{ critical: 128, type: 'CAA', issue: 'ca.test' }],
  TLSA: [{ certUsage: 3, selector: 1, match: 1, data: Uint8Array.of(0xab, 0xcd).buffer }],
  PTR: ['host.test'],
};

run(async () => {
  let asked;
  const resolver = await startServer((question) => {
    asked = question;
    return question.includes('in-addr') ? [record(12, name('host.test'))] : RECORDS;
  });
  const types = Object.keys(EXPECTED);
  assert.deepStrictEqual(await Promise.all(types.map((type) => resolver.resolve('gyre.test', type))), Object.values(EXPECTED));
  assert.deepStrictEqual(await resolver.resolve4('bücher.test', { ttl: true }), [{ address: '192.0.2.1', ttl: 60 }]);
  assert.ok(asked.includes('xn--bcher-kva'));
  assert.deepStrictEqual((await resolver.resolveAny('gyre.test')).map(({ type }) => type).sort(), types.sort());
  assert.deepStrictEqual(await resolver.reverse('192.0.2.1'), ['host.test']);
  await assert.rejects(resolver.resolveNs('gyre.test'), { code: 'ENODATA' });
});
