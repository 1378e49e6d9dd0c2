// What this thread was given by its parent. A worker loads it before its program; the main thread was given nothing.
'use strict';
const { settings } = require('../../runtime/settings.js');
const { pack, unpack } = require('../clone/message.js');
const { Line } = require('./line.js');
const native = binding('threads');

/**
 * @typedef {object} Inheritance
 * @property {unknown} workerData
 * @property {Map<unknown, unknown>} [environmentData]
 * @property {Line} mailbox
 * @property {Line} [parent]
 * @property {(Line | undefined)[]} stdio By descriptor.
 * @property {{ name: string, line: Line }} [sharedEnv]
 */

const isWorker = settings.threadId !== undefined;

/** @type {Inheritance} */
const inherited = isWorker
  ? unpack(native.takeFirstMessage())
  : { workerData: null, mailbox: Line.join('thread 0'), stdio: [] };

inherited.mailbox.onMessage = (question) => require('./requests.js').answer(question);
inherited.mailbox.setDelivering(true);
if (settings.leavesFilesOpen) binding('descriptors').leaveAllOpen();
if (inherited.sharedEnv) require('./shared-env.js').follow(inherited.sharedEnv);

/** Leaves the error that ends this worker for its parent. @param {unknown} error */
function reportFatal(error) {
  const { bytes, at, attachments } = pack([require('./failure.js').describeFailure(error)]);
  native.setError(bytes, at, attachments);
}

/** @param {number} fd @returns {boolean} Whether output goes to the parent, rather than straight to the descriptor. */
const isCaptured = (fd) => isWorker && (settings.captured[fd] || native.isCaptured(fd));

module.exports = { inherited, isCaptured, reportFatal };
