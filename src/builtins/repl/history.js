// Keeps a REPL's history in a file, newest line first.
'use strict';
const fs = require('fs');

const OWNER_ONLY = 0o600;

/** @param {any} repl @param {string} file */
function keepHistory(repl, file) {
  const read = () => fs.readFileSync(file, 'utf8').split(/\r?\n/).filter(Boolean);
  // It is read again each time, so that sessions which are open together keep each other's lines.
  function save(/** @type {string[]} */ [line]) {
    try {
      const older = read();
      if (line !== older[0]) fs.writeFileSync(file, [line, ...older].slice(0, repl.historySize).join('\n'));
    } catch (error) {
      giveUp(error);
    }
  }
  /** @param {Error} error */
  function giveUp(error) {
    repl.off('history', save);
    repl.output.write(`\nREPL session history will not be persisted: ${error.message}\n`);
  }
  try {
    fs.appendFileSync(file, '', { mode: OWNER_ONLY });
    repl.history = read().slice(0, repl.historySize);
    repl.on('history', save);
  } catch (error) {
    giveUp(error);
  }
}

module.exports = { keepHistory };
