// Closes the descriptor of a FileHandle or a Dir that the program has dropped without closing.
'use strict';
const native = binding('fs');

/** @typedef {{ fd: number | undefined }} Holder It must not refer to its owner. */

/** @type {FinalizationRegistry<[Holder, string]>} */
const registry = new FinalizationRegistry(([{ fd }, what]) => {
  if (fd === undefined) return;
  native.close(fd, () => require('process').emitWarning(`Closing ${what} on garbage collection`));
});

/** @param {object} owner @param {Holder} holder @param {string} what */
const closeWhenCollected = (owner, holder, what) => registry.register(owner, [holder, what], owner);

/** @param {object} owner */
const forgetCollection = (owner) => registry.unregister(owner);

module.exports = { closeWhenCollected, forgetCollection };
