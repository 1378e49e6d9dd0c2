'use strict';
const assert = require('node:assert');
const fs = require('node:fs');
const { runGyre, tempFolder } = require('../support.js');

const cwd = tempFolder();
function runSource(source, ...flags) {
  fs.writeFileSync(
    `${cwd}/a.test.mjs`,
    `import { after, afterEach, before, beforeEach, describe, it } from 'node:test';\n${source}`,
  );
  const { status, stdout } = runGyre(['--test', '--test-reporter=tap', ...flags], { cwd });
  return { status, lines: stdout.match(/(?<=^ *)(?:(?:not )?ok .*|# log .*|failureType: .*)/gm).join('; ') };
}

assert.deepStrictEqual(
  runSource(`
    const log = (text) => () => console.log('log', text);
    const alive = setInterval(() => {}, 1000);
    after(() => clearInterval(alive));
    describe('suite', () => {
      before(log('before')); beforeEach(log('each')); afterEach(log('each done')); after(log('after'));
      it('callback', (t, done) => { setTimeout(done, 1); });
      it.skip('skipped', log('never'));
    });
    it.todo('todo', () => { throw 1; });`),
  {
    status: 0,
    lines:
      '# log before; # log each; # log each done; ok 1 - callback; ok 2 - skipped # SKIP; # log after; ok 1 - suite; ' +
      "not ok 2 - todo # TODO; failureType: 'testCodeFailure'",
  },
);

for (const [source, failureType] of [
  ["it('a', { timeout: 5 }, () => new Promise(() => {}))", 'testTimeoutFailure'],
  ["it('a', () => new Promise(() => {}))", 'cancelledByParent'],
  ["it('a', (t) => { t.plan(2); t.assert.ok(true); })", 'testCodeFailure'],
  ["it('a', (t, done) => { setTimeout(() => { throw 1; }); })", 'uncaughtException'],
  ["it('a', (t) => { t.test('b', () => { throw 1; }); })", 'subtestsFailed'],
  ["describe('a', () => { before(() => { throw 1; }); it('b'); })", 'hookFailed'],
  ["it('a', () => { setTimeout(() => { throw 1; }, 20); })", 'testCodeFailure'],
  ["it('a', () => process.exit(0))", 'testCodeFailure'],
  ["it('a'); throw 1", 'testCodeFailure'],
  ['syntax error', 'testCodeFailure'],
]) {
  const { status, lines } = runSource(source);
  assert.ok(status === 1 && lines.includes(failureType), `${source}: ${status}, ${lines}`);
}

const marked = "describe('s', () => { it('a'); it.only('b'); }); it('c');";
assert.strictEqual(runSource(marked, '--test-only').lines, 'ok 1 - b; ok 1 - s');
assert.strictEqual(runSource(marked, '--test-name-pattern=^c').lines, 'ok 1 - c');
assert.strictEqual(runSource(marked).lines, 'ok 1 - a; ok 2 - b; ok 1 - s; ok 2 - c');
assert.match(runGyre(['a.test.mjs'], { cwd }).stdout, /^▶ s\n {2}✔ b \(.*\n✔ s .*\nℹ tests 1\n/);
assert.match(runGyre(['--test', '--test-reporter=junit'], { cwd }).stdout, /<testsuite name="s" .* tests="2"/);
fs.writeFileSync(
  `${cwd}/r.mjs`,
  "export default async function* (all) { for await (const e of all) if (e.type === 'test:pass') yield e.data.name; }",
);
assert.strictEqual(runGyre(['--test', '--test-reporter=./r.mjs'], { cwd }).stdout, 'absc');

const snapshot = (value) => `it('a', (t) => t.assert.snapshot(${value}))`;
assert.strictEqual(runSource(snapshot("'`${'"), '--test-update-snapshots').status, 0);
assert.deepStrictEqual([runSource(snapshot("'`${'")).status, runSource(snapshot(2)).status], [0, 1]);
