// Runs gyre beside whichever of Node, Bun and Deno are installed, in turns, and prints a table with ratios.
// Usage: node bench/run.js [--rounds=N] [--only=gyre,node] [WORD...]
// It runs the rows whose "suite: name" holds a word. A word that ends with $ must end the name.
//
// Each file of suites/ exports its rows by name. A row is one of:
//   a function, which may be async             timed inside each runtime, after one run to warm up
//   { setup(), run(made), teardown(made) }     the same, with only `run` timed; the other two are optional
//   { measure(runtime), unit, higherIsBetter } run here; gives a figure for { name, command }, or undefined if there is none
'use strict';
const { spawnSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const { parseArgs } = require('node:util');

const { values: options, positionals: words } = parseArgs({
  options: { rounds: { type: 'string' }, only: { type: 'string' } },
  allowPositionals: true,
});

// Node reads this file at start-up, which would count against it.
delete process.env.NODE_EXTRA_CA_CERTS;

function findRuntimes() {
  const { BENCH_GYRE, BENCH_NODE, BENCH_BUN, BENCH_DENO } = process.env;
  const commands = {
    gyre: [BENCH_GYRE ?? path.join(__dirname, '../build/gyre')],
    node: [BENCH_NODE ?? 'node'],
    bun: [BENCH_BUN ?? 'bun'],
    deno: [BENCH_DENO ?? 'deno', 'run', '--allow-all', '--quiet'],
  };
  return Object.entries(commands)
    .filter(([name]) => options.only?.split(',').includes(name) ?? true)
    .map(([name, command]) => ({
      name,
      command,
      version: String(spawnSync(command[0], ['--version']).stdout).match(/[\d.]+/)?.[0],
    }))
    .filter(({ version }) => version);
}

function timeInside({ name, command: [program, ...args] }, file, rowName) {
  const { stdout, stderr, status } = spawnSync(program, [...args, path.join(__dirname, 'time-row.js'), file, rowName], {
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
    timeout: 120_000,
  });
  const time = stdout.match(/elapsed_ms=(\S+)\n$/)?.[1];
  if (status !== 0 || !time) console.error(`${name} failed "${rowName}": ${stderr.trim().split('\n').slice(0, 5).join(' | ')}`);
  return status === 0 && time ? Number(time) : undefined;
}

const median = (figures) => figures.sort((a, b) => a - b)[figures.length >> 1];
const show = (figure) => figure?.toLocaleString('en', { maximumSignificantDigits: 3 }) ?? '-';

async function measureRow(runtimes, file, rowName, row) {
  const samples = runtimes.map(() => []);
  for (let round = 0; round < Number(options.rounds ?? 5); round++) {
    for (const [i, runtime] of runtimes.entries()) {
      if (samples[i].length < round) continue;
      const figure = row.measure ? await row.measure(runtime) : timeInside(runtime, file, rowName);
      if (figure !== undefined) samples[i].push(figure);
    }
  }
  return Object.fromEntries(runtimes.map(({ name }, i) => [name, median(samples[i])]));
}

// How many times better gyre is.
function ratios({ gyre, ...peers }, higherIsBetter) {
  const against = (peer) => (higherIsBetter ? gyre / peer : peer / gyre);
  const all = Object.values(peers).map(against).filter(Number.isFinite);
  return [against(peers.node), Math.min(...all)].map((ratio) => (Number.isFinite(ratio) ? `${ratio.toFixed(2)}x` : '-'));
}

async function main() {
  const runtimes = findRuntimes();
  const line = (cells) => console.log(`| ${cells.join(' | ')} |`);
  line(['Row', 'Unit', ...runtimes.map(({ name, version }) => `${name} ${version}`), 'Against Node', 'Against the best']);
  line(['---', '---', ...Array(runtimes.length + 2).fill('---:')]);
  for (const suite of fs.readdirSync(path.join(__dirname, 'suites')).filter((name) => name.endsWith('.js'))) {
    const file = path.join(__dirname, 'suites', suite);
    for (const [rowName, row] of Object.entries(require(file))) {
      const title = `${path.basename(suite, '.js')}: ${rowName}`;
      if (words.length > 0 && !words.some((word) => `${title}$`.includes(word))) continue;
      const figures = await measureRow(runtimes, file, rowName, row);
      line([title, row.unit ?? 'ms', ...Object.values(figures).map(show), ...ratios(figures, row.higherIsBetter)]);
    }
  }
}

main();
