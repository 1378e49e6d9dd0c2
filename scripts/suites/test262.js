// Runs test262 on build/gyre. Usage: node scripts/suites/test262.js CHECKOUT modules|rewrite [WORD...]
//   modules   language/module-code, import and dynamic-import must pass
//   rewrite   every other language test must end the same way with the rewrite as without it
'use strict';
const { spawnSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');

const [checkout, mode, ...words] = process.argv.slice(2);
const root = path.resolve(checkout);
const gyre = process.env.GYRE ?? path.join(__dirname, '../../build/gyre');
const MODULE_FOLDERS = /language\/(module-code|import|expressions\/dynamic-import)\//;
const NOT_IN_NODE = /^(import-defer|export-defer|import-text|import-bytes|decorators|source-phase-imports-module-source)$/;

function* filesUnder(folder) {
  for (const entry of fs.readdirSync(folder, { withFileTypes: true })) {
    const file = path.join(folder, entry.name);
    if (entry.isDirectory()) yield* filesUnder(file);
    else if (file.endsWith('.js') && !file.includes('_FIXTURE')) yield file;
  }
}

function describe(file) {
  const header = fs.readFileSync(file, 'utf8').match(/\/\*---([^]*?)---\*\//)[1];
  const list = (key) => header.match(new RegExp(`^${key}:\\s*(\\[.*\\]|(?:\\s*- .*)+)`, 'm'))?.[1].match(/\w[\w.-]*/g) ?? [];
  const flags = list('flags');
  const harness = flags.includes('raw') ? [] : ['assert.js', 'sta.js', 'doneprintHandle.js', ...list('includes')];
  const strictness = flags.includes('onlyStrict') ? [true] : /noStrict|raw|module/.test(flags) ? [false] : [false, true];
  return {
    file,
    features: list('features'),
    isModule: flags.includes('module'),
    isAsync: flags.includes('async'),
    expectedError: header.match(/^negative:[^]*?type: (\w+)/m)?.[1],
    harness: harness.map((name) => path.join(root, 'harness', name)),
    strictness,
  };
}

function host(job) {
  const args = ['--expose-internals', '--unhandled-rejections=none', path.join(__dirname, 'test262-host.js')];
  return spawnSync(gyre, args, { input: JSON.stringify(job), encoding: 'utf8', timeout: 60_000, maxBuffer: 1 << 26 });
}

// '' for a pass.
function failureOf(test, strict, rewrite) {
  const { stdout, stderr, status } = host({ ...test, strict, rewrite });
  const threw = stdout.match(/^threw (.*)/m)?.[1];
  if (test.expectedError)
    return threw?.startsWith(`${test.expectedError}:`) ? '' : `wanted ${test.expectedError}, got ${threw}`;
  if (threw || status !== 0) return threw ?? stderr.slice(0, 300);
  return !test.isAsync || stdout.includes('Test262:AsyncTestComplete') ? '' : stdout.trim() || 'never ended';
}

const failureInAnyMode = (test, rewrite) => test.strictness.map((strict) => failureOf(test, strict, rewrite)).find(Boolean);

// The fixtures are .js files that must load as modules.
fs.writeFileSync(path.join(root, 'package.json'), '{ "type": "module" }\n');
const tests = [...filesUnder(path.join(root, 'test/language'))]
  .filter((file) => MODULE_FOLDERS.test(file) === (mode === 'modules'))
  .filter((file) => words.length === 0 || words.some((word) => file.includes(word)))
  .map(describe)
  .filter(({ features }) => !features.some((feature) => NOT_IN_NODE.test(feature)));
const counts = { tests: tests.length, passed: 0 };
const report = (test, text) => console.log(`${path.relative(root, test.file)}: ${text}`);

if (mode === 'modules') {
  for (const test of tests) {
    const failure = failureInAnyMode(test, true);
    if (failure) report(test, failure);
    else counts.passed++;
  }
} else {
  // A text that the rewrite accepts and leaves alone cannot end differently. A module cannot run without the rewrite.
  const changed = new Set(JSON.parse(host({ survey: tests.map(({ file }) => file) }).stdout));
  Object.assign(counts, { untouched: 0, failedEitherWay: 0, broken: 0 });
  for (const test of tests) {
    const isRun = test.isModule || changed.has(test.file);
    const failure = isRun && failureInAnyMode(test, true);
    const outcome = !isRun
      ? 'untouched'
      : !failure
        ? 'passed'
        : !test.isModule && failureInAnyMode(test, false)
          ? 'failedEitherWay'
          : 'broken';
    counts[outcome]++;
    if (failure) report(test, `${outcome}: ${failure}`);
  }
}
console.log(counts);
