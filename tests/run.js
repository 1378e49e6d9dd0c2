// Runs the tests (see CONTRIBUTING.md) and ends with "N passed, N failed".
// Usage: node tests/run.js [--build=FOLDER] [--route=fast|documented] [--jobs=N] [--slowdown=TIMES] [WORD...]
'use strict';
const { spawn } = require('node:child_process');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { parseArgs } = require('node:util');

const { values: options, positionals: words } = parseArgs({
  options: {
    build: { type: 'string' },
    route: { type: 'string' },
    jobs: { type: 'string' },
    checks: { type: 'string' },
    slowdown: { type: 'string' },
  },
  allowPositionals: true,
});
const build = path.resolve(options.build ?? path.join(__dirname, '../build'));
const fastRouteOnly = fs.readFileSync(path.join(__dirname, 'fast-route-only.txt'), 'utf8').split('\n');
const DEFAULT_TIMEOUT_S = 30;

function* filesUnder(folder) {
  for (const entry of fs.readdirSync(folder, { withFileTypes: true })) {
    const file = path.join(folder, entry.name);
    if (!entry.isDirectory()) yield file;
    else if (entry.name !== 'node_modules' && entry.name !== 'fixtures') yield* filesUnder(file);
  }
}

function* testsOf(file) {
  const name = path.relative(__dirname, file);
  if (/^unit\/[^/]+\.c$/.test(name)) yield { name, file, command: [path.join(build, `unit-${path.basename(name, '.c')}`)] };
  if (!/\.[cm]?[jt]s$/.test(name)) return;
  const output = file.replace(/\.\w+$/, '.out');
  const expected = fs.existsSync(output) ? fs.readFileSync(output, 'utf8') : undefined;
  if (expected === undefined && !/\.test\.\w+$/.test(name)) return;
  const flags =
    fs
      .readFileSync(file, 'utf8')
      .match(/^\/\/ flags: (.*)/m)?.[1]
      .split(' ') ?? [];
  const command = [path.join(build, 'gyre'), ...flags, path.basename(file)];
  for (const route of options.route ? [options.route] : ['fast', 'documented']) {
    if (route === 'documented' && fastRouteOnly.includes(name)) continue;
    yield { name: `${name} (${route} route)`, file, command, expected, route };
  }
}

// Output goes to files, not pipes: a stray child then cannot hold the run up.
async function execute({ file, command: [program, ...args], route }, scratch) {
  const seconds = Number(fs.readFileSync(file, 'utf8').match(/^\/\/ timeout: (\d+)/m)?.[1] ?? DEFAULT_TIMEOUT_S);
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('NODE_'));
  const env = { ...Object.fromEntries(inherited), TZ: 'UTC', LANG: 'C.UTF-8', GYRE_ENGINE_ROUTE: route };
  const outputs = [`${scratch}.out`, `${scratch}.err`];
  const descriptors = outputs.map((output) => fs.openSync(output, 'w'));
  const child = spawn(program, args, { cwd: path.dirname(file), env, stdio: ['ignore', ...descriptors], detached: true });
  descriptors.forEach((fd) => fs.closeSync(fd));
  let timer;
  const ending = await new Promise((resolve) => {
    timer = setTimeout(resolve, seconds * 1000 * Number(options.slowdown ?? 1), '[timed out]\n');
    child.on('error', (error) => resolve(`[${error.message}]\n`));
    child.on('exit', (code, signal) => resolve(signal ? `[signal ${signal}]\n` : code ? `[exit ${code}]\n` : ''));
  });
  clearTimeout(timer);
  try {
    process.kill(-child.pid, 'SIGKILL');
  } catch {
    // Its process group has ended already.
  }
  const [stdout, stderr] = outputs.map((output) => fs.readFileSync(output, 'utf8'));
  return { stdout, stderr, ending };
}

function complaint({ expected }, { stdout, stderr, ending }) {
  if (expected === undefined) return ending && stdout.slice(-2000) + stderr.slice(-2000) + ending;
  if (stdout + ending === expected) return '';
  const [wanted, got] = [expected, stdout + ending].map((text) => text.split('\n'));
  const line = [...wanted, undefined].findIndex((text, i) => text !== got[i]);
  return `line ${line + 1}\nexpected: ${wanted[line]}\n  actual: ${got[line]}\n${stderr.slice(-2000)}`;
}

async function main() {
  const all = [...filesUnder(__dirname)].sort().flatMap((file) => [...testsOf(file)]);
  const tests = all.filter(({ name }) => words.length === 0 || words.some((word) => name.includes(word)));
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'gyre-run-'));
  // The routes of one case run in turn, since they write the same files in its folder.
  const queue = new Set(tests.map(({ file }) => file)).values();
  const suspects = [];
  const attempt = async (test, worker) => complaint(test, await execute(test, path.join(scratch, String(worker))));
  const show = (heading, problem) => console.log(`${heading}\n${problem.trimEnd().replace(/^/gm, '    ')}`);
  async function work(_, worker) {
    for (const next of queue) {
      for (const test of tests.filter(({ file }) => file === next)) {
        const problem = await attempt(test, worker);
        if (problem) suspects.push([test, problem]);
      }
    }
  }
  const jobs = Number(options.jobs ?? 1);
  await Promise.all(Array.from({ length: jobs }, work));

  // Tests of order lean on real timers, which a neighbour that hogs the cores can upset. Such a failure is tried again alone.
  let failed = 0;
  for (const [test, first] of suspects) {
    const problem = jobs > 1 ? await attempt(test, 0) : first;
    show(problem ? `FAIL ${test.name}` : `Passed alone, after failing beside other tests: ${test.name}`, problem || first);
    if (problem) failed++;
  }
  fs.rmSync(scratch, { recursive: true });
  // scripts/test passes on how scripts/check ended, so that the last line tells the whole result.
  const passed = tests.length - failed + Number(options.checks === 'passed');
  if (options.checks === 'failed') {
    failed++;
    console.log('FAIL scripts/check');
  }
  console.log(`${passed} passed, ${failed} failed`);
  process.exitCode = failed > 0 || tests.length === 0 ? 1 : 0;
}

main();
