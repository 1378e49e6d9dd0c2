// spawnSync, and the forms that throw when the child fails.
'use strict';
const { describeOutcome, isGiven, launchArguments, launchError, limitsOf, toCommand } = require('./command.js');
const { MAX_BUFFER, execArguments, execFileArguments } = require('./exec.js');
const { LAUNCH_PIPE, isInput, listStdio, stdioSources } = require('./stdio.js');
const { run, slots } = binding('child_sync');

/** @param {string} file @param {unknown} [args] @param {unknown} [options] @returns {Record<string, any>} */
function spawnSync(file, args, options) {
  const { Buffer } = require('buffer');
  const command = toCommand(file, args, options);
  const { timeout, maxBuffer = MAX_BUFFER, killSignal } = limitsOf(command);
  const { input } = command;
  const encoding = command.encoding === 'buffer' ? undefined : command.encoding;
  const entries = listStdio(command.stdio || 'pipe');
  if (input && typeof input !== 'string' && !isInput(input)) {
    throw require('../../runtime/errors.js').invalidArgType('options.stdio[0]', 'string|Buffer|TypedArray|DataView', input);
  }
  if (input) entries[0] = typeof input === 'string' ? Buffer.from(input, encoding) : input;
  const sources = stdioSources(entries, true);
  const isOutput = Array.from(sources, (source, fd) => fd > 0 && source === LAUNCH_PIPE);

  const outputs = run(...launchArguments(command, sources), entries, timeout || Infinity, maxBuffer || Infinity, killSignal);
  if (typeof outputs === 'number') {
    const error = launchError(outputs, 'spawnSync', command);
    return { error, status: null, signal: null, output: null, pid: 0, stdout: undefined, stderr: undefined };
  }
  const [pid, errno, outcome] = slots;
  const [status, signal] = describeOutcome(outcome);
  const output = outputs.map((/** @type {ArrayBuffer} */ memory, /** @type {number} */ fd) => {
    if (!isOutput[fd]) return null;
    return encoding ? Buffer.from(memory).toString(encoding) : Buffer.from(memory);
  });
  const failure = errno < 0 && { error: launchError(errno, 'spawnSync', command) };
  return { ...failure, status, signal, output, pid, stdout: output[1], stderr: output[2] };
}

/** @param {string} file @param {unknown[]} args @param {Record<string, any>} options */
function outputOf(file, args, options) {
  const result = spawnSync(file, args, options);
  if (!isGiven(options.stdio) && result.stderr?.length) require('process').stderr.write(result.stderr);
  if (!result.error && result.status === 0) return result.stdout;
  const message = `Command failed: ${[options.argv0 || file, ...args].join(' ')}${result.stderr?.length ? `\n${result.stderr}` : ''}`;
  throw Object.assign(result.error ?? new Error(message), result);
}

/** @param {string} file @param {unknown} [args] @param {unknown} [options] */
function execFileSync(file, args, options) {
  const call = execFileArguments(args, options);
  return outputOf(file, call.args, call.options);
}

/** @param {string} command @param {unknown} [options] */
const execSync = (command, options) => outputOf(command, [], execArguments(command, options).options);

module.exports = { execFileSync, execSync, spawnSync };
