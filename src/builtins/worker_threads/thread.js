// What this thread was given by its parent. A worker loads it first, and waits here to be told its program.
'use strict';
const { settings } = require('../../runtime/settings.js');
const { Line } = require('./line.js');
const native = binding('threads');

/** @typedef {import('./line.js').Line} Line */

/**
 * @typedef {object} Inheritance
 * @property {unknown} [workerData]
 * @property {Map<unknown, unknown>} [environmentData]
 * @property {Record<string, Line>} lines mailbox, and for a worker: parent, stdout, stderr, perhaps stdin and env.
 */

// What most workers need. A thread that was started ahead of time loads them while it has nothing else to do.
const USUAL_SCRIPTS = ['events', 'builtins/worker_threads/message-port', 'builtins/clone/pack', 'builtins/clone/unpack'];

/** @returns {Inheritance} */
function awaitProgram() {
  if (settings.isSpare) USUAL_SCRIPTS.forEach((id) => native.hasProgram() || require(id));
  // The wait is cut short only when the thread is being stopped, which the next turn of this loop brings about.
  for (let program; ;) {
    if ((program = native.awaitProgram()) === undefined) continue;
    const [more, parcel] = program;
    Object.assign(settings, more);
    /** @type {Record<string, Line>} */
    const lines = {};
    for (const name of settings.lineNames) lines[name] = new Line(parcel.pop());
    return { ...(settings.hasData && require('../clone/unpack.js').unpack(parcel)), lines };
  }
}

const isWorker = settings.threadId !== undefined;

/** @type {Inheritance} */
const inherited = isWorker ? awaitProgram() : { lines: { mailbox: Line.join('thread 0') } };

const { mailbox, env } = inherited.lines;
mailbox.onMessage = (/** @type {any} */ question) => require('./requests.js').answer(question);
mailbox.setDelivering(true);
if (settings.leavesFilesOpen) binding('descriptors').leaveAllOpen();
if (env) require('./shared-env.js').follow(settings.envChannel, env);

/** Leaves the error that ends this worker for its parent. @param {unknown} error */
function reportFatal(error) {
  const { bytes, at, attachments } = require('../clone/pack.js').pack([require('./failure.js').describeFailure(error)]);
  native.setError(bytes, at, attachments);
}

/** @param {number} fd @returns {boolean} Whether output goes to the parent, rather than straight to the descriptor. */
const isCaptured = (fd) => isWorker && (settings.captured[fd] || native.isCaptured(fd));

module.exports = { STREAM_NAMES: ['stdin', 'stdout', 'stderr'], inherited, isCaptured, reportFatal };
