// Runs test files, each in its own process, and gives their events in the order of the files.
'use strict';
const { spawn } = require('child_process');
const fs = require('fs');
const path = require('path');
const process = require('process');
const { Readable } = require('stream');
const { invalidArgValue, notImplemented } = require('../../runtime/errors.js');
const { optionValues } = require('../../runtime/settings.js');
const validate = require('../../runtime/validate.js');
const { Tally, failure, isRealFailure, millisecondsSince } = require('./outcome.js');
const { receiveLine } = require('./wire.js');

const DEFAULT_PATTERNS = ['**/{test,test-*,*[._-]test}.{js,cjs,mjs,ts,cts,mts}', '**/test/**/*.{js,cjs,mjs,ts,cts,mts}'];

/** @typedef {import('./outcome.js').Emit} Emit */

/** @param {string[]} patterns @param {string} cwd @returns {string[]} */
function findTestFiles(patterns, cwd) {
  const exclude = (/** @type {string} */ name) => path.basename(name) === 'node_modules';
  const kindOf = (/** @type {string} */ name) => fs.statSync(path.resolve(cwd, name), { throwIfNoEntry: false });
  const expand = (/** @type {string} */ pattern) => (kindOf(pattern) ? [pattern] : fs.globSync(pattern, { cwd, exclude }));
  return [...new Set((patterns.length > 0 ? patterns : DEFAULT_PATTERNS).flatMap(expand))].sort();
}

/** @param {any} stream @param {(line: string) => void} onLine */
function readLines(stream, onLine) {
  let rest = '';
  stream.setEncoding('utf8').on('data', (/** @type {string} */ text) => {
    const lines = text.split('\n');
    lines[0] = rest + lines[0];
    rest = /** @type {string} */ (lines.pop());
    lines.forEach((line) => onLine(line));
  });
  stream.on('end', () => rest && onLine(rest));
}

/** @param {any} options @returns {string[]} */
function flagsFor({ only, forceExit, timeout, testNamePatterns = [], testSkipPatterns = [], execArgv = [] }) {
  return [
    ...process.execArgv,
    ...execArgv,
    '--test-child',
    ...optionValues('--watch-child').map((fd) => `--watch-child=${fd}`),
    only && '--test-only',
    forceExit && '--test-force-exit',
    timeout < Infinity && `--test-timeout=${timeout}`,
    ...[testNamePatterns].flat().map((pattern) => `--test-name-pattern=${pattern}`),
    ...[testSkipPatterns].flat().map((pattern) => `--test-skip-pattern=${pattern}`),
  ].filter(Boolean);
}

/** @param {string} name @param {any} options @param {Emit} emit */
async function runFile(name, options, emit) {
  const { cwd, signal, argv = [], env = process.env } = options;
  const file = path.resolve(cwd, name);
  const startedAt = binding('runtime').now();
  const seen = { results: 0, failure: false, open: 0 };
  /** @type {Emit} */
  function relay(type, data) {
    if (type === 'test:dequeue') seen.open++;
    if (type === 'test:pass' || type === 'test:fail') (seen.results++, seen.open--);
    seen.failure ||= type === 'test:fail' && isRealFailure(data);
    emit(type, data);
  }
  const stdio = ['ignore', 'pipe', 'pipe', ...optionValues('--watch-child').map(Number)];
  const child = spawn(process.execPath, [...flagsFor(options), file, ...argv], {
    cwd,
    signal,
    stdio,
    env: { ...env, NODE_TEST_CONTEXT: 'child' },
  });
  if (child.stdout) readLines(child.stdout, (line) => receiveLine(line, file, relay));
  if (child.stderr) readLines(child.stderr, (line) => emit('test:stderr', { file, message: `${line}\n` }));
  let error;
  child.on(
    'error',
    (/** @type {unknown} */ cause) => (error = failure(signal?.aborted ? 'testAborted' : 'testCodeFailure', cause)),
  );
  await new Promise((resolve) => child.on('close', resolve));
  const { exitCode, signalCode } = child;
  if (exitCode !== 0 && !seen.failure)
    error ??= Object.assign(failure('testCodeFailure', 'test failed'), { exitCode, signal: signalCode });
  if (seen.open > 0) error ??= failure('testCodeFailure', 'the process ended in the middle of a test');
  if (seen.results > 0 && !error) return;
  // The file stands as a test when it has none of its own, or fails in a way that none of them tells.
  const identity = { name, nesting: 0, line: 1, column: 1, file };
  const details = { duration_ms: millisecondsSince(startedAt), type: 'test', ...(error && { error }) };
  emit('test:start', identity);
  emit(error ? 'test:fail' : 'test:pass', { ...identity, details });
}

/** @param {string[]} files @param {any} options @param {Emit} emit @returns {Promise<boolean>} Whether all passed. */
async function runFiles(files, options, emit) {
  const { concurrency, shard } = options;
  const tally = new Tally();
  const chosen = shard ? files.filter((_, at) => at % shard.total === shard.index - 1) : files;
  const runs = chosen.map((name) => ({ name, held: /** @type {[string, any][]} */ ([]), hasEnded: false }));
  let front = 0;
  function flush() {
    for (; front < runs.length; front++) {
      for (const [type, data] of runs[front].held.splice(0)) {
        tally.count(type, data);
        if (data.nesting === 0 && (type === 'test:pass' || type === 'test:fail')) data.testNumber = tally.counts.topLevel;
        emit(type, data);
      }
      if (!runs[front].hasEnded) break;
    }
  }
  const queue = runs.values();
  async function work() {
    for (const each of queue) {
      await runFile(each.name, options, (type, data) => (each.held.push([type, data]), flush()));
      each.hasEnded = true;
      flush();
    }
  }
  const width = concurrency === true ? Math.max(1, require('os').availableParallelism() - 1) : concurrency || 1;
  await Promise.all(Array.from({ length: Math.min(width, runs.length) }, work));
  tally.summarize(emit);
  return tally.success;
}

/** @param {any} options */
function checkOptions(options) {
  validate.validateObject(options, 'options');
  const { files, globPatterns, shard } = options;
  for (const name of ['files', 'globPatterns', 'argv', 'execArgv']) {
    if (options[name] !== undefined) validate.validateArray(options[name], `options.${name}`);
  }
  if (files && globPatterns?.length > 0)
    throw invalidArgValue('options.globPatterns', globPatterns, "is not supported when specifying 'options.files'");
  validate.validateAbortSignal(options.signal, 'options.signal');
  if (shard) validate.validateInteger(shard.total, 'options.shard.total', 1);
  if (shard) validate.validateInteger(shard.index, 'options.shard.index', 1, shard.total);
  for (const name of ['watch', 'coverage']) if (options[name]) throw notImplemented(`The ${name} option of test.run`);
  if (options.isolation === 'none') throw notImplemented("The isolation 'none' of test.run");
}

/** @param {any} options @returns A stream of { type, data }, which also emits each type as an event. */
function run(options = {}) {
  checkOptions(options);
  const { cwd = process.cwd(), globPatterns = [], files = findTestFiles(globPatterns, cwd) } = options;
  const stream = new Readable({ objectMode: true, read() {} });
  /** @type {Emit} */
  const emit = (type, data) => (stream.emit(type, data), stream.push({ type, data }));
  Promise.resolve(options.setup?.(stream))
    .then(() => runFiles(files, { ...options, cwd }, emit))
    .then(
      () => stream.push(null),
      (error) => stream.destroy(error),
    );
  return stream;
}

module.exports = { checkOptions, findTestFiles, run, runFiles };
