// The `stdio` option: what each of a child's descriptors is.
'use strict';
const { LAUNCH_NOTHING, LAUNCH_PIPE } = binding('child').constants;

const errors = () => require('../../runtime/errors.js');

/** @param {any} stdio @returns {any[]} One entry for each descriptor, and at least three. */
function listStdio(stdio) {
  if (['ignore', 'pipe', 'overlapped', 'inherit'].includes(stdio)) return [stdio, stdio, stdio];
  if (!Array.isArray(stdio)) throw errors().invalidArgValue('stdio', stdio);
  return Array.from({ length: Math.max(stdio.length, 3) }, (_, fd) => stdio[fd] ?? (fd < 3 ? 'pipe' : 'ignore'));
}

/** @param {unknown} entry @returns Whether it is data that goes in through a pipe. */
const isInput = (entry) => ArrayBuffer.isView(entry);

/** @param {any} entry @param {number} fd @returns {number} */
function sourceOf(entry, fd) {
  if (entry === 'ignore') return LAUNCH_NOTHING;
  if (entry === 'pipe' || entry === 'overlapped' || entry === 'ipc' || entry < 0 || isInput(entry)) return LAUNCH_PIPE;
  if (entry === 'inherit') return fd;
  if (typeof entry === 'number') return entry;
  const descriptor = entry.fd ?? entry._handle?.fd ?? entry.handle?.fd;
  if (typeof descriptor === 'number' && descriptor >= 0) return descriptor;
  throw typeof entry === 'string' ? inputError(entry) : errors().invalidArgValue('stdio', entry);
}

/** @param {unknown} entry */
function inputError(entry) {
  const message = `Asynchronous forks do not support Buffer, TypedArray, DataView or string input: ${require('util').inspect(entry)}`;
  return errors().codedError(TypeError, 'ERR_INVALID_SYNC_FORK_INPUT', message);
}

/** @param {any[]} entries @param {boolean} isSync @returns The `stdio` of launch.h. */
function stdioSources(entries, isSync) {
  const channels = entries.filter((entry) => entry === 'ipc').length;
  if (isSync && channels > 0)
    throw errors().codedError(Error, 'ERR_IPC_SYNC_FORK', 'IPC cannot be used with synchronous forks');
  if (channels > 1) throw errors().codedError(Error, 'ERR_IPC_ONE_PIPE', 'Child process can have only one IPC pipe');
  if (!isSync && entries.some(isInput)) throw inputError(entries.find(isInput));
  return Int32Array.from(entries, sourceOf);
}

module.exports = { LAUNCH_PIPE, isInput, listStdio, stdioSources };
