// The steps of a program's life, which runtime_run dispatches in turn. `process` replaces the last three when it loads.
'use strict';
require('./dispatch.js');
require('./stacks.js');

module.exports = {
  /** @param {string} main The script that starts the program. */
  start(main) {
    require(main);
  },
  /** Nothing is left to do, and the program is about to end. */
  drained() {},
  beforeExit() {},
  exit() {},
  exitCode: () => 0,
};
