'use strict';
const assert = require('node:assert');
const { runGyre } = require('../support.js');
const { runProject } = require('./support.js');

assert.strictEqual(runGyre(['-e', 'import { sep } from "node:path"; console.log(sep, import.meta.main)']).stdout, '/ false\n');
assert.strictEqual(runGyre(['--input-type=module'], { input: 'console.log(this)' }).stdout, 'undefined\n');
assert.strictEqual(runGyre(['-p', 'const a: number = 1; a']).stdout, '1\n');

const files = {
  'first.mjs': 'await new Promise((resolve) => setTimeout(resolve, 5)); console.log("first", import.meta.main);',
  'second.cjs': 'console.log("second");',
  'main.cjs': 'console.log("main", require.main === module);',
  'stuck.mjs': 'await new Promise(() => {});',
};
const preloaded = runProject(files, '--import', './first.mjs', '--import=./second.cjs', 'main.cjs');
assert.strictEqual(preloaded.stdout, 'first false\nsecond\nmain true\n');

const stuck = runProject(files, '--import', './stuck.mjs', 'main.cjs');
assert.deepStrictEqual([stuck.status, stuck.stdout], [13, '']);
assert.match(stuck.stderr, /unsettled top-level await at file:.*stuck\.mjs/);
