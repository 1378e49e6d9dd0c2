'use strict';
const assert = require('node:assert');
const { spawn } = require('node:child_process');
const { once } = require('node:events');
const { run } = require('../support.js');
const { folder, program, readStory, sentencesOf, trace } = require('./stories.js');

for (const [text, status, signal, sentence] of [
  ['setTimeout(() => { throw new Error("boom"); })', 1, null, /ends here with exit code 1/],
  ['process.exit(3)', 3, null, /ends here with exit code 3/],
  ['not javascript', 1, null, /ends here with exit code 1/],
  ['process.abort()', null, 'SIGABRT', /SIGABRT stops the program/],
  ['process.kill(process.pid, "SIGSEGV"); setTimeout(() => {}, 5000)', null, 'SIGSEGV', /SIGSEGV stops the program/],
  [
    'process.on("SIGINT", () => clearTimeout(t)); const t = setTimeout(() => {}, 9000); process.kill(process.pid, "SIGINT")',
    0,
    null,
    /^Nothing is left/,
  ],
]) {
  const result = trace(program('ending.js', text));
  assert.deepStrictEqual([result.status, result.signal], [status, signal], text);
  assert.match(sentencesOf(result.story).at(-1), sentence);
}

const long = trace(
  '--max-events=500',
  program('long.js', 'const f = (n) => n;\nfor (let i = 0; i < 1e5; i++) f(i);\nconsole.log("last");'),
);
assert.ok(long.story.length <= 502 && long.story.data.droppedEvents > 199_000);
assert.match(long.stderr, new RegExp(`first ${long.story.data.droppedEvents} events were dropped`));
assert.ok(sentencesOf(long.story).includes('Line 3 prints `last`.'));

run(async () => {
  const out = `${folder}/stuck.json`;
  const stuck = program('stuck.js', 'function spin() {\n  console.log("in");\n  for (;;);\n}\nsetTimeout(spin);');
  const child = spawn(process.execPath, ['trace', '--format=story', `--out=${out}`, stuck]);
  await once(child.stdout, 'data');
  child.kill('SIGINT');
  assert.deepStrictEqual(await once(child, 'exit'), [null, 'SIGINT']);
  const story = readStory(out);
  assert.strictEqual(story.step(story.length - 1).top.function.label, 'spin');
});
