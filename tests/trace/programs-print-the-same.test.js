// timeout: 120
'use strict';
const assert = require('node:assert');
const { spawn } = require('node:child_process');
const { once } = require('node:events');
const fs = require('node:fs');
const path = require('node:path');
const { text } = require('node:stream/consumers');
const { run, tempFolder } = require('../support.js');

const folder = tempFolder();
const cases = fs.globSync(`${__dirname}/../acceptance/{loop,modules}/**/*.{js,cjs,mjs,ts,cts,mts}`);

async function check(file, out) {
  const expected = file.replace(/\.\w+$/, '.out');
  if (!fs.existsSync(expected)) return;
  const flags =
    fs
      .readFileSync(file, 'utf8')
      .match(/^\/\/ flags: (.*)/m)?.[1]
      .split(' ') ?? [];
  const words = ['trace', '--format=story', `--out=${out}`, ...flags, path.basename(file)];
  const child = spawn(process.execPath, words, { cwd: path.dirname(file), stdio: ['ignore', 'pipe', 'ignore'] });
  const [stdout, [code, signal]] = await Promise.all([text(child.stdout), once(child, 'exit')]);
  const ending = signal ? `[signal ${signal}]\n` : code ? `[exit ${code}]\n` : '';
  assert.deepStrictEqual({ file, printed: stdout + ending }, { file, printed: fs.readFileSync(expected, 'utf8') });
  assert.ok(JSON.parse(fs.readFileSync(out, 'utf8')).steps.length > 1, file);
  fs.rmSync(out);
}

assert.ok(cases.length > 20);
// They spend most of their time waiting.
const queue = cases.values();
for (const lane of [1, 2]) {
  run(async () => {
    for (const file of queue) await check(file, `${folder}/${lane}.json`);
  });
}
