'use strict';
const assert = require('node:assert');
const fs = require('node:fs');
const { runGyre, tempFolder } = require('../support.js');

const cwd = tempFolder();
const gyre = (args, env) => runGyre(args, { cwd, env: { ...process.env, ...env } });
const files = {
  'a b.js': 'globalThis.preloaded = true;',
  '.env': '\ufeffA=first\r\nB="two words" # comment\r\nC=file\r\n',
  later: 'A=second',
  'good.mjs': 'import "./missing.js"; console.log(await 1);',
  'bad.mjs': 'export { nothing };',
  'bad.js': 'console.log(1);\nlet let;',
};
for (const [name, text] of Object.entries(files)) fs.writeFileSync(`${cwd}/${name}`, text);

const show = '[globalThis.preloaded, process.title, process.execArgv.length].join()';
assert.strictEqual(gyre(['--title=mine', '-p', show], { NODE_OPTIONS: '-r "./a b.js" --title other' }).stdout, 'true,mine,3\n');
assert.strictEqual(gyre(['--max_old_space_size=100', '--stack-trace-limit=3', '-p', 'Error.stackTraceLimit']).stdout, '3\n');

const envFiles = ['--env-file=.env', '--env-file', 'later', '--env-file-if-exists=absent'];
assert.strictEqual(
  gyre([...envFiles, '-p', '(({ A, B, C }) => [A, B, C].join())(process.env)'], { C: 'real' }).stdout,
  'second,two words,real\n',
);

for (const [args, env, message] of [
  [['-p', '1'], { NODE_OPTIONS: '--eval 1' }, /--eval is not allowed in NODE_OPTIONS/],
  [['-p', '1'], { NODE_OPTIONS: '--title "open' }, /quote/],
  [['--no-warning'], {}, /Did you mean --no-warnings\?/],
  [['--env-file=absent', '-p', '1'], {}, /absent: not found/],
]) {
  const { status, stderr } = gyre(args, env);
  assert.strictEqual(status, 9);
  assert.match(stderr, message);
}

for (const [file, expected] of Object.entries({ 'a b': 0, 'good.mjs': 0, 'bad.mjs': 1, 'bad.js': 1 })) {
  const { status, stdout, stderr } = gyre(['--check', file]);
  assert.deepStrictEqual([status, stdout, stderr.includes('SyntaxError')], [expected, '', expected === 1], file);
}

const allowed = ['--no-warnings', 'no_warnings', '-r', '--title=a', '--eval', '--nothing'];
assert.deepStrictEqual(
  allowed.map((flag) => process.allowedNodeEnvironmentFlags.has(flag)),
  [true, true, true, true, false, false],
);
assert.deepStrictEqual(structuredClone(process.env), { ...process.env });
