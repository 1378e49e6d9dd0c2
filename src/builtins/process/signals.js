// Sending signals, and watching those that have listeners.
'use strict';
const { codedError, invalidArgType, syscallError } = require('../../runtime/errors.js');
const process = require('process');
const { signals } = require('os').constants;

/** @type {Map<string, object>} */
const watches = new Map();

/** @param {string} name */
function watchSignal(name) {
  if (watches.has(name) || !signals[name]) return;
  const watch = binding('signals').start(signals[name], (/** @type {number} */ number) => process.emit(name, name, number));
  if (typeof watch === 'number') throw syscallError(watch, 'uv_signal_start');
  watches.set(name, watch);
}

/** @param {string} name */
function unwatchSignal(name) {
  if (!watches.has(name) || process.listenerCount(name) > 0) return;
  binding('signals').stop(watches.get(name));
  watches.delete(name);
}

/** @param {any} pid @param {any} [signal] */
function kill(pid, signal) {
  if (pid === undefined || pid === null || Number(pid) !== (pid | 0)) throw invalidArgType('pid', 'number', pid);
  const number = signal === (signal | 0) ? signal : signals[signal || 'SIGTERM'];
  if (number === undefined) throw codedError(TypeError, 'ERR_UNKNOWN_SIGNAL', `Unknown signal: ${signal}`);
  const status = process._kill(pid, number);
  if (status) throw syscallError(status, 'kill');
  return true;
}

module.exports = { kill, unwatchSignal, watchSignal };
