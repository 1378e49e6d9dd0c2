// Takes from a worker's `process` what would change the whole process under the other threads.
'use strict';
const { settings } = require('../../runtime/settings.js');

/** @param {string} what */
function refuse(what) {
  const message = `${what} is not supported in workers`;
  throw require('../../runtime/errors.js').codedError(TypeError, 'ERR_WORKER_UNSUPPORTED_OPERATION', message);
}

/** @param {any} process */
function confineToWorker(process) {
  const methods = ['abort', 'chdir', 'execve', 'setuid', 'seteuid', 'setgid', 'setegid', 'setgroups', 'initgroups'];
  if (settings.env.NODE_CHANNEL_FD) {
    methods.push('send', 'disconnect');
    for (const name of ['channel', 'connected']) Object.defineProperty(process, name, { get: () => refuse(`process.${name}`) });
  }
  for (const name of methods) process[name] = Object.assign(() => refuse(`process.${name}()`), { disabled: true });
  const { umask, title } = process;
  process.umask = (/** @type {unknown} */ mask) => (mask === undefined ? umask() : refuse('Setting process.umask()'));
  Object.defineProperty(process, 'title', { value: title, writable: true });
}

module.exports = { confineToWorker };
