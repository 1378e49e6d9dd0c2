// timeout: 240
'use strict';
const assert = require('node:assert');
const { run } = require('../support.js');
const { examine, fixture } = require('./support.js');

const patients = {
  'login.cjs': ['sync-call', 9, { call: 'pbkdf2Sync', route: 'GET /login' }],
  'report.cjs': ['sync-call', 9, { call: 'execSync' }],
  'free-slots.mjs': ['cpu', 16, { route: 'GET /free-slots' }],
  'restore.cjs': ['json', 16, { route: 'GET /restore' }],
  'check-name.cjs': ['regex', 8, { route: 'GET /' }],
  'outbox.cjs': ['starvation', 9],
  'sign-up.cjs': ['threadpool', 8, { lane: 'cpu', call: 'crypto.pbkdf2' }],
  'waiting-room.cjs': ['handle-leak', 8, { resource: 'Timeout' }],
  'agenda-cache.cjs': ['memory-leak', 10],
  'lookup.cjs': [],
  'expand-series.mjs': [],
  'express-bcrypt.cjs': ['cpu', 7, { package: 'bcryptjs', route: 'GET /login' }, ['--load', '/login']],
  'primes.ts': ['cpu', 8],
  'await-in-slices.mjs': ['starvation', 11],
  'history.cjs': ['memory-leak', 12],
  'slow-start.mjs': [],
};

run(async () => {
  for (const [name, [kind, line, evidence = {}, options = []]] of Object.entries(patients)) {
    const { report, stderr } = await examine([...options, fixture(name)]);
    const [first] = report.findings;
    assert.deepStrictEqual(
      [report.version, first?.kind, first?.file, first?.line],
      [1, kind, kind && fixture(name), line],
      `${name}${stderr}`,
    );
    assert.partialDeepStrictEqual(first?.evidence ?? {}, evidence);
    assert.ok(stderr.includes(kind ? `1. ${kind} at ${fixture(name)}:${line}` : 'healthy'));
  }
});
