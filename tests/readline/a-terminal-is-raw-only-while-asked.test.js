'use strict';
const assert = require('node:assert');
const { spawn } = require('node:child_process');
const { called } = require('../support.js');

const program = `
  const reader = require('node:readline/promises').createInterface(process.stdin, process.stdout);
  reader.question('name? ').then((name) => {
    console.log(name, process.stdin.isRaw, process.stdout.getWindowSize().join('x'), 5);
    process.exit();
  });`;
// script(1) lends it a terminal.
const command = 'stty cols 70 rows 20; "$GYRE" -e "$PROGRAM"; stty -a';
const env = {
  PATH: process.env.PATH,
  GYRE_ENGINE_ROUTE: process.env.GYRE_ENGINE_ROUTE,
  GYRE: process.execPath,
  PROGRAM: program,
  TERM: 'xterm',
};
const child = spawn('script', ['-qec', command, '/dev/null'], { env });

let output = '';
child.stdout.setEncoding('utf8').on('data', (text) => {
  const wasAsked = output.includes('name? ');
  output += text;
  if (!wasAsked && output.includes('name? ')) child.stdin.write('Adx\x7fa\r');
});
child.on(
  'close',
  called(() => {
    assert.match(output, /Ada \x1b\[33mtrue\x1b\[39m 70x20 \x1b\[33m5/);
    assert.match(output, / icanon /);
  }),
);
