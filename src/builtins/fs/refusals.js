// The errors that C raises through fs_refuse, by the names that it gives.
'use strict';
const { codedError } = require('../../runtime/errors.js');
const { systemError } = require('../os/system-error.js');
const { errno } = require('os').constants;

/**
 * @param {string} code
 * @param {string} summary
 * @param {string} name Of the nearest errno.
 * @param {(source: string, target: string) => string} describe
 */
function ofCopy(code, summary, name, describe) {
  return (/** @type {string} */ source, /** @type {string} */ target) => {
    const path = code === 'ERR_FS_EISDIR' ? source : target;
    return systemError(code, summary, {
      message: describe(source, target),
      path,
      syscall: 'cp',
      errno: errno[name],
      code: name,
    });
  };
}

const INVALID = 'Invalid src or dest';

module.exports = {
  ERR_FS_FILE_TOO_LARGE: (/** @type {string} */ size) =>
    codedError(RangeError, 'ERR_FS_FILE_TOO_LARGE', `File size (${size}) is greater than 2 GiB`),
  ERR_FS_EISDIR: (/** @type {string} */ path) =>
    systemError('ERR_FS_EISDIR', 'Path is a directory', {
      code: 'EISDIR',
      message: 'is a directory',
      path,
      syscall: 'rm',
      errno: errno.EISDIR,
    }),
  notRecursive: ofCopy('ERR_FS_EISDIR', 'Path is a directory', 'EISDIR', (source) => `${source} is a directory (not copied)`),
  ontoItself: ofCopy('ERR_FS_CP_EINVAL', INVALID, 'EINVAL', () => 'src and dest cannot be the same'),
  intoItself: ofCopy(
    'ERR_FS_CP_EINVAL',
    INVALID,
    'EINVAL',
    (source, target) => `cannot copy ${source} to a subdirectory of self ${target}`,
  ),
  ERR_FS_CP_EEXIST: ofCopy('ERR_FS_CP_EEXIST', 'Target already exists', 'EEXIST', (_, target) => `${target} already exists`),
  ERR_FS_CP_DIR_TO_NON_DIR: ofCopy(
    'ERR_FS_CP_DIR_TO_NON_DIR',
    'Cannot overwrite non-directory with directory',
    'EISDIR',
    (source, target) => `cannot overwrite non-directory ${target} with directory ${source}`,
  ),
  ERR_FS_CP_NON_DIR_TO_DIR: ofCopy(
    'ERR_FS_CP_NON_DIR_TO_DIR',
    'Cannot overwrite directory with non-directory',
    'ENOTDIR',
    (source, target) => `cannot overwrite directory ${target} with non-directory ${source}`,
  ),
  ERR_FS_CP_SYMLINK_TO_SUBDIRECTORY: ofCopy(
    'ERR_FS_CP_SYMLINK_TO_SUBDIRECTORY',
    'Cannot overwrite symlink in subdirectory of self',
    'EINVAL',
    (source, target) => `cannot overwrite ${target} with ${source}`,
  ),
  ERR_FS_CP_SOCKET: ofCopy(
    'ERR_FS_CP_SOCKET',
    'Cannot copy a socket file',
    'EINVAL',
    (_, target) => `cannot copy a socket file: ${target}`,
  ),
  ERR_FS_CP_FIFO_PIPE: ofCopy(
    'ERR_FS_CP_FIFO_PIPE',
    'Cannot copy a FIFO pipe',
    'EINVAL',
    (_, target) => `cannot copy a FIFO pipe: ${target}`,
  ),
};
