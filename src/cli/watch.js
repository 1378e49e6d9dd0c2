// --watch: runs the program as a child, and again whenever one of its files changes. The child names them as it loads them.
'use strict';
const { spawn } = require('child_process');
const fs = require('fs');
const path = require('path');
const process = require('process');
const { setTimeout } = require('timers');
const { hasOption, optionValues, settings } = require('../runtime/settings.js');

const SETTLE_MS = 200;
const FILES_FD = 3;

const words = settings.options
  .filter(([name]) => !name.startsWith('--watch'))
  .map(([name, value]) => (value === true ? name : `${name}=${value}`));
const title = settings.args.length > 0 ? `'${settings.args.join(' ')}'` : 'the tests';
const stopSignal = optionValues('--watch-kill-signal').at(-1) ?? 'SIGTERM';

/** @type {Map<string, Set<string>>} Folders are watched, not files, since an editor saves by replacing the file. */
const namesByFolder = new Map();
/** @type {any} Undefined between runs. */
let child;
/** @type {(() => void) | undefined} */
let afterExit;
/** @type {any} */
let settling;

/** @param {string} style @param {string} text */
const say = (style, text) => process.stdout.write(`${require('util').styleText(style, text)}\n`);

/** @param {string} signal @param {() => void} next */
function stop(signal, next) {
  if (!child) return next();
  afterExit = next;
  return child.kill(signal);
}

function restart() {
  if (process.stdout.isTTY && !hasOption('--watch-preserve-output')) process.stdout.write('\x1bc');
  say('green', `Restarting ${title}`);
  start();
}

function onChange() {
  settling = settling?.refresh() ?? setTimeout(() => stop(stopSignal, restart), SETTLE_MS);
}

/** @param {string} file */
function watchFile(file) {
  const folder = path.dirname(file);
  if (!namesByFolder.has(folder) && fs.existsSync(folder)) {
    const names = new Set();
    fs.watch(folder, (/** @type {string} */ _, /** @type {string} */ name) => names.has(name) && onChange());
    namesByFolder.set(folder, names);
  }
  namesByFolder.get(folder)?.add(path.basename(file));
}

function start() {
  const reports = !hasOption('--watch-path');
  const args = [...words, ...(reports ? [`--watch-child=${FILES_FD}`] : []), '--', ...settings.args];
  child = spawn(process.execPath, args, { stdio: ['inherit', 'inherit', 'inherit', reports ? 'pipe' : 'ignore'] });
  let rest = '';
  child.stdio[FILES_FD]?.setEncoding('utf8').on('data', (/** @type {string} */ text) => {
    const files = (rest + text).split('\0');
    rest = /** @type {string} */ (files.pop());
    files.forEach(watchFile);
  });
  child.on('exit', (/** @type {number | null} */ code) => {
    const next = afterExit;
    child = afterExit = undefined;
    if (next) next();
    else
      say(
        code === 0 ? 'blue' : 'red',
        `${code === 0 ? 'Completed' : 'Failed'} running ${title}. Waiting for file changes before restarting...`,
      );
  });
}

if (settings.args.length === 0 && !hasOption('--test')) {
  process._rawDebug('gyre: --watch requires specifying a file');
  process.exit(9);
}
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'])
  process.on(signal, () => (settling?.close(), stop(signal, () => process.exit())));
for (const given of optionValues('--watch-path')) {
  if (fs.statSync(given).isDirectory()) fs.watch(given, { recursive: true }, onChange);
  else watchFile(path.resolve(given));
}
if (!hasOption('--watch-path')) {
  const known = [...settings.args.slice(0, 1), ...optionValues('--env-file'), ...optionValues('--env-file-if-exists')];
  for (const file of known) watchFile(path.resolve(file));
}
start();
