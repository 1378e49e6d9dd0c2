'use strict';
const assert = require('node:assert');
const fs = require('node:fs');
const repl = require('node:repl');
const { PassThrough } = require('node:stream');
const { runGyre, tempFolder } = require('../support.js');

const session = [
  ['1 + 1', '2'],
  ['_ * 2', '4'],
  ['function f(a) {\nreturn `${a}\n`\n}', '| | | undefined'],
  ['f(1)', "'1\\n'"],
  ['{ a: 1 }', '{ a: 1 }'],
  ['let { x, y = 2 } = await new Promise((r) => setTimeout(r, 5, { x: 1 })); x + y', '3'],
  ['x += await (y)', '3'],
  ['x', '3'],
  ["(await import('node:path')).sep + os.EOL", "'/\\n'"],
  ["throw new Error('no')", 'Uncaught Error: no'],
  ['await Promise.reject(0)', 'Uncaught 0'],
  ['.nothing', 'Invalid REPL keyword'],
];
const { stdout } = runGyre(['-i'], { input: session.map(([typed]) => `${typed}\n`).join('') });
assert.strictEqual(stdout.slice(stdout.indexOf('> ')), `${session.map(([, shown]) => `> ${shown}\n`).join('')}> `);

const history = `${tempFolder()}/history`;
fs.writeFileSync(history, 'let older = { inner: { value: 7 } }');
const [input, output] = [new PassThrough(), new PassThrough()];
const server = repl.start({ input, output, terminal: true });
server.setupHistory(history);
server.write('', { name: 'up' });
server.write('\r');
server.complete('older.inner.val', (_, [words]) => server.write(`${words[0]}\r`));
assert.strictEqual(server.last, 7);
assert.strictEqual(fs.readFileSync(history, 'utf8'), 'older.inner.value\nlet older = { inner: { value: 7 } }');
server.close();
