'use strict';
const assert = require('node:assert');
const fs = require('node:fs');
const { runGyre, tempFolder } = require('../support.js');

const file = `${tempFolder()}/app (1).js`;

function failure(source) {
  if (source !== undefined) fs.writeFileSync(file, source);
  const { status, stdout, stderr } = runGyre([file]);
  assert.deepStrictEqual([status, stdout], [1, '']);
  return stderr;
}

function assertShows(source, line, caretAt, headline) {
  const [place, text, caret, , header, ...frames] = failure(source).split('\n');
  assert.deepStrictEqual([place, text, caret.indexOf('^')], [`${file}:${line}`, source.split(/\r?\n/)[line - 1], caretAt]);
  assert.match(header, headline);
  assert.ok(frames.some((frame) => frame.startsWith('    at ')));
}

assert.ok(failure().includes(`Cannot find module '${file}'`));
assertShows('throw new RangeError("mine");', 1, 6, /^RangeError: mine$/);
assertShows('const é = null;\r\n  é.field;\r\n', 2, 4, /^TypeError: /);
assertShows('\nrequire("./missing");', 2, 0, /^Error: Cannot find module '.\/missing'$/);
assertShows('require("node:fs").readFileSync("/no/such");', 1, 19, /^Error: ENOENT/);
assertShows('setTimeout(async () => {\n\tthrow new Error("late");\n});', 2, 7, /^Error: late$/);
assertShows('let a;\n) = 1;', 2, 0, /^SyntaxError: /);
assert.match(failure('throw { code: 42 }'), /\{ code: 42 \}/);
assert.match(failure('throw new Proxy({}, { get() { throw 1; } })'), /\S/);
assert.match(failure('(function again() { again(); })()'), /RangeError: Maximum call stack size exceeded/);
