// Checks the arguments of spawn and its kin, and packs them for C (launch.h).
'use strict';
const process = require('process');
const {
  validateBoolean,
  validateInt32,
  validateInteger,
  validateNumber,
  validateObject,
  validateString,
} = require('../../runtime/validate.js');

const errors = () => require('../../runtime/errors.js');

/** @param {unknown} value */
const isGiven = (value) => value !== undefined && value !== null;

/** @param {unknown} text @param {string} name */
function refuseNul(text, name) {
  if (typeof text === 'string' && text.includes('\0'))
    throw errors().invalidArgValue(name, text, 'must be a string without null bytes');
}

/** @param {unknown} text @param {string} name */
function checkText(text, name) {
  validateString(text, name);
  refuseNul(text, name);
}

/** @param {any} signal A name or a number. @returns {number} */
function signalNumber(signal) {
  const { signals } = require('os').constants;
  const number =
    typeof signal === 'string' ? signals[signal.toUpperCase()] : Object.values(signals).find((known) => known === signal);
  if (number === undefined) throw errors().codedError(TypeError, 'ERR_UNKNOWN_SIGNAL', `Unknown signal: ${String(signal)}`);
  return number;
}

/** @param {number} outcome What launch_reap gave. @returns {[code: number | null, signal: string | null]} */
function describeOutcome(outcome) {
  if (outcome >= 0) return [outcome, null];
  const { signals } = require('os').constants;
  return [null, Object.keys(signals).find((name) => signals[name] === -outcome) ?? `SIG${-outcome}`];
}

/** @param {Record<string, any>} options @returns The limits on a child, with the signal that enforces them. */
function limitsOf({ timeout, maxBuffer, killSignal }) {
  if (isGiven(timeout)) validateInteger(timeout, 'timeout', 0);
  if (isGiven(maxBuffer)) validateNumber(maxBuffer, 'options.maxBuffer', 0);
  if (isGiven(killSignal) && typeof killSignal !== 'string' && typeof killSignal !== 'number') {
    throw errors().invalidArgType('options.killSignal', 'string|number', killSignal);
  }
  return { timeout, maxBuffer, killSignal: signalNumber(killSignal ?? 'SIGTERM') };
}

let hasWarned = false;

function warnOfShellArguments() {
  if (hasWarned) return;
  hasWarned = true;
  const message =
    'Passing args to a child process with shell option true can lead to security vulnerabilities, ' +
    'as the arguments are not escaped, only concatenated.';
  process.emitWarning(message, 'DeprecationWarning', 'DEP0190');
}

/** @param {Record<string, unknown>} env Inherited properties count. */
function pairsOf(env) {
  const pairs = [];
  for (const name in env) {
    const value = env[name];
    if (value === undefined) continue;
    const pair = `${name}=${value}`;
    if (pair.includes('\0')) refuseNul(name.includes('\0') ? name : `${value}`, `options.env['${name}']`);
    pairs.push(pair);
  }
  return pairs;
}

/**
 * @param {any} file @param {any} args It may be left out. @param {any} options
 * @returns {Record<string, any>} The options, with `file`, `args` (argv, whole) and `envPairs`.
 */
function toCommand(file, args, options) {
  checkText(file, 'file');
  if (file === '') throw errors().invalidArgValue('file', file, 'cannot be empty');
  if (isGiven(args) && !Array.isArray(args)) {
    if (typeof args !== 'object') throw errors().invalidArgType('args', 'object', args);
    [args, options] = [[], args];
  }
  if (options !== undefined) validateObject(options, 'options');
  const command = { __proto__: null, ...options };
  const { cwd, shell, argv0 } = command;
  const rest = Array.from(args ?? [], (arg) => `${arg}`);
  rest.forEach((arg, i) => refuseNul(arg, `args[${i}]`));

  if (isGiven(cwd)) command.cwd = `${errors().toPath(cwd, 'options.cwd')}`;
  for (const name of ['detached', 'windowsHide', 'windowsVerbatimArguments']) {
    if (isGiven(command[name])) validateBoolean(command[name], `options.${name}`);
  }
  for (const name of ['uid', 'gid']) {
    if (isGiven(command[name])) validateInt32(command[name], `options.${name}`);
  }
  if (isGiven(shell) && typeof shell !== 'boolean' && typeof shell !== 'string')
    throw errors().invalidArgType('options.shell', 'boolean|string', shell);
  refuseNul(shell, 'options.shell');
  if (isGiven(argv0)) checkText(argv0, 'options.argv0');

  if (shell && rest.length > 0) warnOfShellArguments();
  command.file = shell ? (shell === true ? '/bin/sh' : shell) : file;
  command.args = [argv0 ?? command.file, ...(shell ? ['-c', [file, ...rest].join(' ')] : rest)];
  command.envPairs = pairsOf(command.env || process.env);
  return command;
}

/** @param {unknown[]} texts */
const pack = (texts) => (texts.length > 0 ? `${texts.join('\0')}\0` : '');

/** @param {Record<string, any>} command @param {Int32Array} stdio @returns The values of LAUNCH_PARAMETERS. */
function launchArguments({ file, cwd, args, envPairs, detached, uid, gid }, stdio) {
  return [pack([file, cwd ?? '', ...(args?.length ? args : [file])]), pack(envPairs ?? []), stdio, detached, uid, gid];
}

/** @param {number} errno @param {string} syscall @param {Record<string, any>} command */
function launchError(errno, syscall, { file, args = [] }) {
  return Object.assign(errors().syscallError(errno, `${syscall} ${file}`), { path: file, spawnargs: args.slice(1) });
}

module.exports = { checkText, describeOutcome, isGiven, launchArguments, launchError, limitsOf, signalNumber, toCommand };
