// timeout: 300
// To search further: gyre hostile-arguments-only-throw.test.js SEED TRIES [AREA...]
'use strict';
const assert = require('node:assert');
const fs = require('node:fs');
const path = require('node:path');
const { runGyre, tempFolder } = require('../support.js');
const { areas } = require('./fixtures/areas.js');

const [seed = '1', tries = '40', ...chosen] = process.argv.slice(2);
const folder = tempFolder();
const failures = [];
for (const area of chosen.length > 0 ? chosen : Object.keys(areas)) {
  const cwd = fs.mkdtempSync(`${folder}/`);
  const args = ['--expose-internals', '--no-warnings', path.join(__dirname, 'fixtures/hostile-calls.js'), area, seed, tries];
  const { status, signal, stderr } = runGyre(args, { cwd, timeout: 60_000, killSignal: 'SIGKILL', maxBuffer: 2 ** 28 });
  const last = fs.readFileSync(path.join(cwd, 'call'), 'utf8').trim();
  if (status === 0 && Number(last) > 10 * tries) console.log(`${area}: ${last} calls`);
  else failures.push(`${area}: ended with ${signal ?? status} at ${last}\n${stderr.slice(-600)}`);
}
assert.strictEqual(failures.length, 0, failures.join('\n'));
