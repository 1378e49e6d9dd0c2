// Turns the arguments of `new Worker` into the settings that its thread starts with (runtime/settings.js).
'use strict';
const { settings: own } = require('../../runtime/settings.js');

const errors = () => require('../../runtime/errors.js');
const validate = () => require('../../runtime/validate.js');

const SHARE_ENV = Symbol.for('nodejs.worker_threads.SHARE_ENV');

/** Given as the filename, it runs the script of gyre's that `options.script.id` names. */
const BUILT_IN = Symbol('built in');

// They choose the program, or act on the whole process or on the main thread's clock.
const PROCESS_OPTIONS =
  '--eval --print --check --title --env-file --env-file-if-exists --virtual-time --replay --explore-from'.split(' ');

/** @param {string} filename */
function badPath(filename) {
  const hint = filename.startsWith('file://') ? 'file:// URLs' : filename.startsWith('data:text/javascript') && 'data: URLs';
  const message =
    "The worker script or module filename must be an absolute path or a relative path starting with './' or '../'." +
    `${hint ? ` Wrap ${hint} with \`new URL\`.` : ''} Received "${filename}"`;
  return errors().codedError(TypeError, 'ERR_WORKER_PATH', message);
}

/** @param {any} filename @param {any} options @returns {{ name: string, code?: string, script?: object }} */
function programOf(filename, options) {
  if (filename === BUILT_IN) return { name: '[worker]', script: options.script };
  if (options.eval) {
    if (typeof filename === 'string') return { name: '[worker eval]', code: filename };
    throw errors().invalidArgValue('options.eval', options.eval, "must be false when 'filename' is not a string");
  }
  if (typeof filename === 'string') {
    if (!/^\.{0,2}\//.test(filename)) throw badPath(filename);
    return { name: binding('resolve').absolutePath(filename) };
  }
  if (!filename?.href || !filename.protocol) throw errors().invalidArgType('filename', 'string|URL', filename);
  if (filename.protocol !== 'data:') return { name: require('url').fileURLToPath(filename) };
  return { name: '[worker eval]', code: `import ${JSON.stringify(filename.href)}` };
}

/** @param {any} options @returns {Pick<typeof own, 'execArgv' | 'options'>} */
function flagsOf({ execArgv, env }) {
  const isForProcess = (/** @type {[string, unknown]} */ [name]) => PROCESS_OPTIONS.includes(name);
  if (!execArgv && !env?.NODE_OPTIONS)
    return { execArgv: own.execArgv, options: own.options.filter((one) => !isForProcess(one)) };
  if (execArgv) validate().validateArray(execArgv, 'options.execArgv');
  /** @type {string[]} */
  const words = (execArgv || own.execArgv).map(String);
  const environment = (env && env !== SHARE_ENV ? env : require('process').env).NODE_OPTIONS;
  /** @type {typeof own.options | string} */
  const parsed = binding('options').parse(words.map((word) => `${word}\0`).join(''), environment && `${environment}`);
  if (typeof parsed !== 'string' && !(execArgv && parsed.some(isForProcess))) {
    return { execArgv: words, options: parsed.filter((one) => !isForProcess(one)) };
  }
  const reason = typeof parsed === 'string' ? parsed.replace(/^gyre: |\n$/g, '') : parsed.find(isForProcess)?.[0];
  throw errors().codedError(Error, 'ERR_WORKER_INVALID_EXEC_ARGV', `Initiated Worker with invalid execArgv flags: ${reason}`);
}

/** @param {any} env @returns {Record<string, string>} */
function variablesOf(env) {
  if (env === SHARE_ENV) return { ...require('../process/env.js').threadEnv().env };
  if (env != null && typeof env !== 'object') {
    throw errors().invalidArgType('options.env', ['object', 'undefined', 'null', 'worker_threads.SHARE_ENV'], env);
  }
  const variables = { ...(env ?? require('process').env) };
  for (const name in variables) if (typeof variables[name] !== 'string') variables[name] = `${variables[name]}`;
  return variables;
}

/** @param {any} given */
function limitsOf(given) {
  const entries = Object.entries(given ?? {}).filter(
    ([name, size]) => name.endsWith('SizeMb') && typeof size === 'number' && size > 0,
  );
  return { stackSizeMb: 8, ...Object.fromEntries(entries) };
}

/** @param {unknown} filename @param {any} options @returns All but the variables, which are copied last. */
function settingsOf(filename, options) {
  const { argv = [], name: threadName = '' } = options;
  if (!Array.isArray(argv)) validate().validateArray(argv, 'options.argv');
  if (typeof threadName !== 'string') validate().validateString(threadName, 'options.name');
  const { execArgv, options: flags } = flagsOf(options);
  const { name, code, script } = programOf(filename, options);
  return {
    execArgv,
    options: code === undefined ? flags : [...flags, ['--eval', code]],
    args: [name, ...argv.map(String)],
    script,
    threadName: threadName.trim(),
    leavesFilesOpen: options.trackUnmanagedFds === false,
    resourceLimits: limitsOf(options.resourceLimits),
  };
}

module.exports = { BUILT_IN, SHARE_ENV, settingsOf, variablesOf };
