'use strict';
const assert = require('node:assert');
const { createInterface } = require('node:readline');
const { PassThrough } = require('node:stream');

process.env.TERM = 'xterm';
const input = new PassThrough();
const completer = (line) => [['history', 'hello'].filter((word) => word.startsWith(line)), line];
const reader = createInterface({ input, output: new PassThrough().resume(), terminal: true, completer });
const lines = [];
reader.on('line', (line) => lines.push(line));

// One byte at a time, as a slow terminal sends them.
function lineFrom(keys) {
  for (const byte of Buffer.from(`${keys}\r\n`)) input.emit('data', Buffer.of(byte));
  assert.strictEqual(lines.length, 1);
  return lines.pop();
}

assert.strictEqual(lineFrom('ac\x1b[Db\x01>\x05<'), '>abc<');
assert.strictEqual(lineFrom('a😀\x7fé'), 'aé');
assert.strictEqual(lineFrom('one two\x17three\x1b[1;5D\x0b\x01\x19 '), 'three one ');
assert.strictEqual(lineFrom('hi\t'), 'history');
assert.strictEqual(lineFrom('>\x1b[A'), '>abc<');
assert.strictEqual(lineFrom('ab\x15\x1f'), 'ab');
input.emit('data', '\x04');
assert(reader.closed);
