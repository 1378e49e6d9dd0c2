'use strict';
const assert = require('node:assert');
const fs = require('node:fs');
const { runGyre } = require('../support.js');
const { folder, lesson, program, stepsOf, trace } = require('./stories.js');

const hello = program(
  'hello.js',
  'function printHello() {\n  console.log(process.argv[2]);\n}\nsetTimeout(printHello, 86_400_000);',
);

const text = runGyre(['trace', '--format', 'text', '--virtual-time', hello, '--out']);
assert.strictEqual(text.stdout, '--out\n');
assert.match(
  text.stderr,
  /The 86,400,000 ms timer is due, so `printHello` joins the timers queue\.\n +\[stack: empty\] \[timers queue: printHello\]/,
);
assert.match(text.stderr, /runs `printHello`\. \(scheduled at hello\.js:4\)/);

assert.strictEqual(runGyre(['trace', '--virtual-time', hello], { cwd: folder }).status, 0);
assert.match(fs.readFileSync(`${folder}/gyre-trace.html`, 'utf8'), /^<!doctype html>/);

for (const [words, complaint] of [
  [['--out', `${folder}/missing/trace.html`], /missing\/trace\.html: No such file/],
  [['--format', 'pdf'], /--format needs html, text, json or story/],
  [['--max-events', '1'], /--max-events needs a whole number/],
]) {
  const { status, stdout, stderr } = runGyre(['trace', ...words, hello], { cwd: folder });
  assert.deepStrictEqual([status, stdout], [9, '']);
  assert.match(stderr, complaint);
}

const threads = program(
  'threads.js',
  `const { Worker, isMainThread } = require('node:worker_threads');
if (isMainThread) require('node:crypto').pbkdf2('a', 'b', 20000, 8, 'sha1', function hashed() { new Worker(__filename); });
else console.log('from the worker');`,
);
runGyre(['trace', '--format=json', threads], { cwd: folder });
const { version, traceEvents } = JSON.parse(fs.readFileSync(`${folder}/gyre-trace.json`, 'utf8'));
const rows = new Map(traceEvents.filter(({ name }) => name === 'thread_name').map(({ tid, args }) => [tid, args.name]));
const slices = traceEvents.filter(({ ph }) => ph === 'X');
assert.strictEqual(version, 1);
assert.ok(slices.every(({ ts, dur }) => ts >= 0 && dur >= 0));
for (const wanted of ['main thread: hashed', 'CPU thread 1: crypto.pbkdf2', 'worker 1: start']) {
  assert.ok(
    slices.some(({ tid, name }) => `${rows.get(tid)}: ${name}` === wanted),
    wanted,
  );
}
assert.ok(traceEvents.some(({ args }) => args?.text === 'from the worker\n'));

// Each order that exploring finds can be watched.
const race = lesson('timer-or-immediate');
runGyre(['explore', '--json', `${folder}/orders.json`, race]);
const { outcomes } = JSON.parse(fs.readFileSync(`${folder}/orders.json`, 'utf8'));
assert.strictEqual(outcomes.length, 2);
for (const { schedule, stdout } of outcomes) {
  const replayed = trace(`--replay=${schedule}`, race);
  assert.strictEqual(replayed.stdout, stdout);
  const started = stepsOf(replayed.story).flatMap(({ type, subject }) => (type === 'start' ? `${subject.sort}\n` : []));
  assert.strictEqual(started.join(''), `script\n${stdout}`);
}

// Another watcher of the loop takes nothing from the trace.
const watched = trace('--warn-blocked=5000', program('watched.js', 'require("gyre:loop"); setTimeout(function later() {});'));
assert.ok(watched.story.items.some((item) => item.function?.label === 'later' && item.sort === 'timer'));
