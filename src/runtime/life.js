// The steps of a program's life, which runtime_run dispatches in turn. `process` replaces the last three when it loads.
'use strict';
require('./dispatch.js');
require('./stacks.js');

module.exports = {
  /** Ends this thread's program, with no event. @param {number} code @returns {never} */
  end(code) {
    binding('runtime').exit(code);
    // A worker's script is stopped at the engine's next check, which a loop is sure to reach.
    for (;;);
  },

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
