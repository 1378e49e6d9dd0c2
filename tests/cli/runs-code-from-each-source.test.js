'use strict';
const assert = require('node:assert');
const fs = require('node:fs');
const { runGyre, tempFolder } = require('../support.js');

const cwd = tempFolder();
const output = (args, input) => runGyre(args, { cwd, input }).stdout;
fs.writeFileSync(`${cwd}/first.js`, 'globalThis.order = ["first"];');
fs.writeFileSync(`${cwd}/se cond é.js`, '\ufefforder.push("second");\r\n');
fs.writeFileSync(`${cwd}/app.js`, 'console.log(globalThis.order, process.argv.slice(2), process.execArgv.length);');

assert.strictEqual(output(['-e', 'console.log(process.argv.slice(1))', 'a', '-b']), "[ 'a', '-b' ]\n");
assert.strictEqual(output(['-p', '[1, 2].map((n) => n * 2)']), '[ 2, 4 ]\n');
assert.strictEqual(output(['-pe', 'path.basename("/a/b")']), 'b\n');
assert.strictEqual(output(['--eval=console.log(__filename, require.main)']), '[eval] undefined\n');
assert.strictEqual(output([], 'console.log(__filename)'), '[stdin]\n');
assert.strictEqual(output(['-p', '-', 'x'], 'process.argv[2]'), 'x\n');
assert.strictEqual(output(['--', 'app', '--help']), "undefined [ '--help' ] 0\n");
assert.strictEqual(output(['-r', './first', '--require=./se cond é.js', 'app.js']), "[ 'first', 'second' ] [] 3\n");
assert.strictEqual(output(['--version']), `v${process.versions.gyre}\n`);
assert.match(output(['--help']), /^Usage: gyre[^]*--require MODULE/);

for (const [args, message] of [
  [['--no-such-flag'], /bad option: --no-such-flag/],
  [['-e'], /-e requires an argument/],
]) {
  const { status, stderr } = runGyre(args);
  assert.strictEqual(status, 9);
  assert.match(stderr, message);
}
