'use strict';

/** @param {unknown} path */
module.exports = function readEnvFile(path) {
  const text = require('fs').readFileSync(path, 'utf8');
  // Windows PowerShell's `>` writes UTF-16, which would set variables with the wrong names, or none.
  if (text.includes('\0'))
    throw require('../../runtime/errors.js').invalidArgValue('path', path, 'must name a file saved as UTF-8');
  return require('util').parseEnv(text);
};
