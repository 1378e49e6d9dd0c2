// Starts threads. A thread readies its engine while its parent prepares its program; and while workers are being started one
// after another, a spare thread is kept ready for the next.
'use strict';
const { settings: own } = require('../../runtime/settings.js');
const native = binding('threads');

const SPARE_LIFE_MS = 250;

/**
 * @typedef {object} Thread
 * @property {object} handle
 * @property {string} kind What it was started with. It can run any program that wants the same.
 * @property {(code?: number, failure?: string) => void} onNews See on_ring in thread.c.
 */

/** @type {Thread | undefined} */
let spare;
/** @type {any} */
let spareTimer;
/** When a worker last came online. */
let lastOnlineAt = -Infinity;

/** @param {any} settings @param {string} kind @param {boolean} isSpare @returns {Thread} */
function create({ options, resourceLimits: { stackSizeMb, maxOldGenerationSizeMb: heapMb } }, kind, isSpare) {
  const first = JSON.stringify({ execPath: own.execPath, argv0: own.argv0, options, threadId: -1, isSpare });
  /** @type {Thread} */
  const thread = {
    kind,
    onNews: () => void (spare === thread && (spare = undefined)),
    handle: native.create(first, Math.ceil(stackSizeMb), heapMb && Math.ceil(heapMb), (/** @type {any[]} */ ...news) => {
      if (news.length === 0) lastOnlineAt = binding('runtime').now();
      thread.onNews(...news);
    }),
  };
  return thread;
}

function dropSpare() {
  native.stop(spare?.handle);
  spare = undefined;
}

/** @param {any} settings @returns {Thread} It keeps nothing alive, and is to be given a program or stopped. */
function threadFor(settings) {
  const kind = JSON.stringify([
    settings.options.filter((/** @type {string[]} */ [name]) => name !== '--eval'),
    settings.resourceLimits,
  ]);
  if (spare?.kind !== kind) dropSpare();
  const thread = spare ?? create(settings, kind, false);
  spare = undefined;
  return thread;
}

/** @param {any} settings @param {Thread} thread Which has just been given its program. */
function prepareForNext(settings, { kind }) {
  if (binding('runtime').now() - lastOnlineAt > SPARE_LIFE_MS) return;
  dropSpare();
  spare = create(settings, kind, true);
  spareTimer = spareTimer?.refresh() ?? require('timers').setTimeout(dropSpare, SPARE_LIFE_MS).unref();
}

module.exports = { prepareForNext, threadFor };
