'use strict';
const { spawnSync } = require('node:child_process');
const path = require('node:path');

const program = (name) => path.join(__dirname, '../programs', name);

// Both tools start the program themselves, so that this process's size is no part of the figure.
const wallTime = (name) => ({
  measure({ command }) {
    const line = [...command, program(name)].map((word) => `'${word}'`).join(' ');
    const args = ['-N', '--warmup=3', '--runs=20', '--style=none', '--export-json=/dev/stdout', line];
    const { stdout } = spawnSync('sh', ['-c', 'hyperfine "$@" | cat', 'sh', ...args], { encoding: 'utf8' });
    const seconds = [...stdout.matchAll(/"median": ([\d.]+)/g)].at(-1)?.[1];
    return seconds && seconds * 1000;
  },
});

const peakMemory = (name) => ({
  unit: 'MB',
  measure({ command }) {
    const { stderr, status } = spawnSync('time', ['-f', '%M', ...command, program(name)], { encoding: 'utf8' });
    return status === 0 ? stderr.match(/(\d+)\n$/)[1] / 1024 : undefined;
  },
});

module.exports = {
  'a one-line script': wallTime('one-line.js'),
  'a one-line script, peak memory': peakMemory('one-line.js'),
  'loading Express': wallTime('load-express.js'),
  'loading lodash-es, 640 modules': wallTime('load-lodash-es.mjs'),
  'loading Express, peak memory': peakMemory('load-express.js'),
};
