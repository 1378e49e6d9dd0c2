'use strict';
const { defineLazy, defineLazyParts } = require('../../runtime/lazy.js');
const { settings } = require('../../runtime/settings.js');

const isMainThread = settings.threadId === undefined;
const errors = () => require('../../runtime/errors.js');
const inherited = () => require('./thread.js').inherited;
const marks = () => require('../clone/pack.js').marks;

/** @param {'uncloneable' | 'untransferable'} kind @returns {(value: any) => void} */
const marker = (kind) => (value) => void (Object(value) === value && (marks()[kind] ??= new WeakSet()).add(value));

const missingLocks = () => Promise.reject(errors().notImplemented('worker_threads.locks'));

module.exports = {
  isInternalThread: false,
  isMainThread,
  threadId: settings.threadId ?? 0,
  threadName: settings.threadName ?? '',
  resourceLimits: { ...settings.resourceLimits },
  workerData: isMainThread ? null : inherited().workerData,
  SHARE_ENV: Symbol.for('nodejs.worker_threads.SHARE_ENV'),
  markAsUncloneable: marker('uncloneable'),
  markAsUntransferable: marker('untransferable'),
  isMarkedAsUntransferable: (/** @type {any} */ value) => marks().untransferable?.has(value) ?? false,

  /** @param {any} port */
  receiveMessageOnPort(port) {
    const line = require('./message-port.js').lines.get(port);
    if (line !== undefined) return line.receive();
    throw errors().codedError(TypeError, 'ERR_INVALID_ARG_TYPE', 'The "port" argument must be a MessagePort instance');
  },

  getEnvironmentData: (/** @type {unknown} */ key) => inherited().environmentData?.get(key),
  /** @param {unknown} key @param {unknown} value */
  setEnvironmentData(key, value) {
    const data = (inherited().environmentData ??= new Map());
    if (value === undefined) data.delete(key);
    else data.set(key, value);
  },

  locks: { request: missingLocks, query: missingLocks },
  moveMessagePortToContext() {
    throw errors().notImplemented('worker_threads.moveMessagePortToContext');
  },
};

defineLazy(module.exports, 'parentPort', () =>
  isMainThread ? null : require('./message-port.js').portOn(inherited().lines.parent),
);

defineLazyParts(module.exports, 'builtins/worker_threads', {
  'broadcast-channel': 'BroadcastChannel',
  'message-port': 'MessageChannel MessagePort',
  requests: 'postMessageToThread',
  worker: 'Worker',
});
