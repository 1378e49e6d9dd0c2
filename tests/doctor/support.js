'use strict';
const { spawn } = require('node:child_process');
const { once } = require('node:events');
const fs = require('node:fs');
const { tempFolder } = require('../support.js');

process.setMaxListeners(100);

const fixture = (name) => `${__dirname}/fixtures/${name}`;

// Starts this runtime. `child.text` gathers its output, and `child.until(stream, pattern)` waits for some.
function start(args, options) {
  const child = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'pipe'], ...options });
  process.on('exit', () => child.kill('SIGKILL'));
  child.text = { stdout: '', stderr: '' };
  for (const name in child.text) child[name].setEncoding('utf8').on('data', (text) => (child.text[name] += text));
  child.ended = once(child, 'close').then(([code]) => code);
  child.until = async (name, pattern) => {
    while (!pattern.test(child.text[name])) await once(child[name], 'data');
  };
  return child;
}

// `meanwhile` is given the running child.
async function examine(args, meanwhile) {
  const cwd = tempFolder();
  const child = start(['doctor', '--json=report.json', ...args], { cwd });
  await meanwhile?.(child);
  const code = await child.ended;
  return {
    code,
    ...child.text,
    page: `${cwd}/gyre-doctor.html`,
    report: JSON.parse(fs.readFileSync(`${cwd}/report.json`, 'utf8')),
  };
}

module.exports = { examine, fixture, start };
