// The form of error that os, fs.rm and fs.cp throw, with the facts in `info`.
'use strict';
const { codedError } = require('../../runtime/errors.js');

/**
 * @param {string} code
 * @param {string} summary
 * @param {{ code: string, errno: number, message: string, syscall: string, path?: string }} info
 */
function systemError(code, summary, info) {
  const { errno, syscall, path } = info;
  const error = codedError(
    Error,
    code,
    `${summary}: ${syscall} returned ${info.code} (${info.message})${path ? ` ${path}` : ''}`,
  );
  Object.defineProperty(error, 'name', { value: 'SystemError', writable: true, configurable: true });
  return Object.assign(error, { info, errno, syscall }, path && { path });
}

module.exports = { systemError };
