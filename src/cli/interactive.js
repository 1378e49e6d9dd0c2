// The REPL that `gyre` starts on a terminal.
'use strict';
const process = require('process');

/** @param {string | undefined} code Of --eval, which runs first. */
function startRepl(code) {
  if (code !== undefined) require('./inline.js').runInline(code);
  const { env } = process;
  require('console').log(`Welcome to gyre v${process.versions.gyre}.\nType ".help" for more information.`);
  const repl = require('repl').start({
    useGlobal: true,
    breakEvalOnSigint: true,
    terminal: Number(env.NODE_NO_READLINE) ? false : undefined,
  });
  if (repl.terminal) {
    const filePath = env.NODE_REPL_HISTORY ?? `${require('os').homedir()}/.gyre_repl_history`;
    repl.setupHistory({ filePath, size: Math.max(0, Number(env.NODE_REPL_HISTORY_SIZE)) || 1000 });
  }
  require('../builtins/process/uncaught.js').hooks.claim = (error) => (repl.showError(error), true);
  repl.on('exit', () => process.exit());
}

module.exports = { startRepl };
