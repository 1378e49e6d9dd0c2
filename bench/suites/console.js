'use strict';
const { deepStrictEqual } = require('node:assert');
const { spawnSync } = require('node:child_process');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { inspect } = require('node:util');

// The whole run of a program that logs into a pipe.
const logging = (count, args) => ({
  measure({ command: [program, ...options] }) {
    const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'gyre-bench-'));
    const file = path.join(folder, 'log.cjs');
    fs.writeFileSync(file, `for (let i = 0; i < ${count}; i++) console.log(${args});`);
    const start = performance.now();
    const { status } = spawnSync(program, [...options, file], { maxBuffer: Infinity });
    const elapsed = performance.now() - start;
    fs.rmSync(folder, { recursive: true });
    return status === 0 ? elapsed : undefined;
  },
});

const record = (id) => ({ id, at: new Date(id), tags: new Set(['a', 'b']), place: { path: ['x', 'y'], size: 1.5 } });

module.exports = {
  'log 200,000 lines of text': logging(200_000, `'request %d took', i, 'ms'`),
  'log 100,000 small objects': logging(100_000, `{ id: i, tags: ['a', 'b'] }`),
  'inspect 30,000 records'() {
    for (let i = 0; i < 30_000; i++) inspect(record(i));
  },
  'compare 100,000 records deeply'() {
    for (let i = 0; i < 100_000; i++) deepStrictEqual(record(i), record(i));
  },
};
