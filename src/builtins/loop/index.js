// gyre:loop. Its figures count from when it is first loaded, or from the start if a tool is watching.
'use strict';
const EventEmitter = require('events');
const { validateInteger } = require('../../runtime/validate.js');
const native = binding('loop');

native.start();

let threshold = 50;
let watchedDownTo = Infinity;
const loop = new EventEmitter();

// The monitor keeps a listener for good, so a new one is added only for a lower threshold.
function watchBlocks() {
  if (threshold >= watchedDownTo) return;
  require('./routes.js');
  const own = (watchedDownTo = threshold);
  native.watchBlocks(own, (/** @type {{ duration: number }[]} */ blocks) => {
    for (const block of blocks) if (own === watchedDownTo && block.duration >= threshold) loop.emit('blocked', block);
  });
}
loop.on('newListener', (/** @type {unknown} */ name) => name === 'blocked' && watchBlocks());

module.exports = Object.assign(loop, {
  stats: () => native.stats(),
  handles: () => native.handles(),
  // Bound, so that they can be imported by name.
  on: loop.on.bind(loop),
  once: loop.once.bind(loop),
  off: loop.off.bind(loop),

  /** @param {number} ms A callback that runs for this long is a block. */
  setBlockedThreshold(ms) {
    validateInteger(ms, 'ms', 1, 2 ** 31 - 1);
    threshold = ms;
    if (loop.listenerCount('blocked') > 0) watchBlocks();
  },
});
