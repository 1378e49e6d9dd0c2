// Acts on the options that set something up before any of the program runs.
'use strict';
const { settings } = require('../runtime/settings.js');
const { exit, writeAll } = binding('runtime');

const EXIT_INVALID_OPTION = 9;

/** @type {Record<string, string>} A later file's value wins, and the real environment's wins over all. */
const variables = {};

/** @param {string} message */
function refuse(message) {
  writeAll(2, `gyre: ${message}\n`);
  exit(EXIT_INVALID_OPTION);
}

/** @param {string} file @param {boolean} optional */
function readEnvFile(file, optional) {
  try {
    Object.assign(variables, require('../builtins/util/read-env-file.js')(file));
  } catch (error) {
    if (optional && error.code === 'ENOENT') return;
    refuse(`${file}: ${error.code === 'ENOENT' ? 'not found' : error.message}`);
  }
}

/** @param {string} fd */
function nameFilesToWatcher(fd) {
  /** @param {string} file */
  function report(file) {
    try {
      writeAll(Number(fd), `${file}\0`);
    } catch {
      // The watcher has gone.
    }
  }
  binding('source').onRead(report);
  // CommonJS may be read through `fs`, and an addon is not read at all.
  const { prototype } = require('../modules/commonjs.js').Module;
  const { load } = prototype;
  prototype.load = function (/** @type {string} */ file) {
    report(file);
    return load.call(this, file);
  };
}

/** @param {string} specifier */
const registerLoader = (specifier) => require('module').register(specifier, require('url').pathToFileURL('./'));

const installVirtualDate = () => require('../tools/explore/virtual-date.js');

/** @type {Record<string, (value: any) => unknown>} */
const actions = {
  '--env-file': (file) => readEnvFile(file, false),
  '--env-file-if-exists': (file) => readEnvFile(file, true),
  '--explore-from': () => require('../runtime/watch.js').identifyScriptTasks(),
  '--expose-gc': () => Object.assign(globalThis, { gc: binding('heap').collect }),
  '--stack-trace-limit': (limit) => Object.assign(Error, { stackTraceLimit: Number(limit) }),
  '--replay': installVirtualDate,
  '--virtual-time': installVirtualDate,
  '--unhandled-rejections': (mode) =>
    /^(throw|strict|warn|warn-with-error-code|none)$/.test(mode) || refuse(`invalid value for --unhandled-rejections: ${mode}`),
  '--watch-child': nameFilesToWatcher,
  '--loader': registerLoader,
  '--experimental-loader': registerLoader,
  '--title': (title) => (require('process').title = title),
};

for (const [name, value] of settings.options) actions[name]?.(value);
for (const [name, value] of Object.entries(variables)) require('process').env[name] ??= value;
