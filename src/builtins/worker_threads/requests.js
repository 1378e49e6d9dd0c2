// Questions that any thread may put to any other by its id. Each thread has a mailbox, and each question a line for its answer.
'use strict';
const { codedError } = require('../../runtime/errors.js');
const { settings } = require('../../runtime/settings.js');
const { pack } = require('../clone/pack.js');
const { Line } = require('./line.js');

/** @typedef {import('./line.js').Line} Line */

const threadId = settings.threadId ?? 0;

/** @type {Record<string, (value: any, source: number) => unknown>} */
const ANSWERS = {
  heapStatistics: () => require('v8').getHeapStatistics(),
  cpuUsage: () => require('process').threadCpuUsage(),
  message(value, source) {
    try {
      return require('process').emit('workerMessage', value, source) ? 'heard' : 'unheard';
    } catch {
      return 'threw';
    }
  },
};

/** @param {{ kind: string, value: unknown, source: number, line: Line }} question */
function answer({ kind, value, source, line }) {
  // This closes the line if the asker has given up.
  line.receive();
  if (line.isOpen()) line.post(ANSWERS[kind](value, source));
  line.close();
}

/**
 * @param {number} target @param {string} kind
 * @param {{ value?: unknown, transferList?: unknown[], timeout?: number }} options
 * @returns {Promise<any>} Undefined if there is no such thread, or it ends first; "late" once the timeout has passed.
 */
function ask(target, kind, { value, transferList = [], timeout } = {}) {
  return new Promise((resolve) => {
    const [mine, line] = Line.pair();
    try {
      const { bytes, at, attachments } = pack({ kind, value, source: threadId, line }, [...transferList, line]);
      binding('ports').postByName(`thread ${target}`, bytes, at, attachments);
    } finally {
      line.close();
    }
    const timer =
      timeout === undefined ? undefined : require('timers').setTimeout(() => (resolve('late'), mine.close()), timeout);
    mine.onMessage = resolve;
    mine.onClose = () => (timer?.close(), resolve(undefined));
    mine.setListening(true);
  });
}

/** @param {string} code @param {string} message */
const messagingError = (code, message) => codedError(Error, `ERR_WORKER_MESSAGING_${code}`, message);

/** @param {number} target @param {unknown} value @param {any} [transferList] @param {number} [timeout] */
async function postMessageToThread(target, value, transferList, timeout) {
  if (typeof transferList === 'number' && timeout === undefined) [transferList, timeout] = [[], transferList];
  if (timeout !== undefined) require('../../runtime/validate.js').validateNumber(timeout, 'timeout', 0);
  if (target === threadId) throw messagingError('SAME_THREAD', 'Cannot sent a message to the same thread');
  const outcome = await ask(target, 'message', { value, transferList, timeout });
  if (outcome === 'late') throw messagingError('TIMEOUT', 'Sending a message to another thread timed out');
  if (outcome === 'threw')
    throw messagingError('ERRORED', 'The destination thread threw an error while processing the message');
  if (outcome !== 'heard') throw messagingError('FAILED', 'Cannot find the destination thread or listener');
}

module.exports = { answer, ask, postMessageToThread };
