'use strict';
const { ErrorConstructor } = require('../../runtime/stacks.js');

/** @param {unknown} value */
function shortened(value) {
  if (typeof value !== 'string') return value;
  const lines = value.split('\n', 11);
  if (lines.length > 10) return `${lines.slice(0, 10).join('\n')}\n...`;
  return value.length > 512 ? `${value.slice(0, 512)}...` : value;
}

class AssertionError extends /** @type {any} */ (ErrorConstructor) {
  /** @param {any} options */
  constructor(options) {
    require('../../runtime/validate.js').validateObject(options, 'options');
    const { message, actual, expected, operator, stackStartFn, diff = 'simple' } = options;
    super(require('./messages.js').describeFailure(options));
    this.generatedMessage = !message;
    Object.defineProperty(this, 'name', {
      value: 'AssertionError [ERR_ASSERTION]',
      writable: true,
      configurable: true,
    });
    Object.assign(this, { code: 'ERR_ASSERTION', actual, expected, operator, diff });
    ErrorConstructor.captureStackTrace(this, stackStartFn ?? new.target);
    // Reading the stack fixes its first line, which carries the code.
    void this.stack;
    this.name = 'AssertionError';
  }

  toString() {
    return `${this.name} [${this.code}]: ${this.message}`;
  }

  /** The message shows the values already. @param {number} _depth @param {object} options */
  [Symbol.for('nodejs.util.inspect.custom')](_depth, options) {
    const { actual, expected } = this;
    try {
      Object.assign(this, { actual: shortened(actual), expected: shortened(expected) });
      return require('util').inspect(this, { ...options, customInspect: false, depth: 0 });
    } finally {
      Object.assign(this, { actual, expected });
    }
  }
}

module.exports = { AssertionError };
