'use strict';

const { UV_EINVAL } = binding('tty').constants;

/** Throws unless a terminal stream can be made on `fd`. @param {any} fd */
function checkDescriptor(fd) {
  const isValid = Number.isInteger(fd) && fd >= 0 && fd < 2 ** 31;
  if (isValid && binding('tty').kindOf(fd) !== 'unknown') return;
  const { codedError, describeErrno } = require('../../runtime/errors.js');
  if (!isValid) throw codedError(RangeError, 'ERR_INVALID_FD', `"fd" must be a positive integer: ${fd}`);
  const [code, message] = describeErrno(UV_EINVAL);
  const info = { errno: UV_EINVAL, code, message, syscall: 'uv_tty_init' };
  const error = codedError(
    Error,
    'ERR_TTY_INIT_FAILED',
    `TTY initialization failed: uv_tty_init returned ${code} (${message})`,
  );
  throw Object.assign(error, { name: 'SystemError', info, errno: info.errno, syscall: info.syscall });
}

module.exports = { checkDescriptor };
