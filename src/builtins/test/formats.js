// The built-in reporters. Each makes a function from an event to its text.
'use strict';

/** @typedef {(type: string, data: any) => string} Format */

/** @type {Record<string, (terminal?: object) => Format>} A stream that shows colours gets them. */
const formats = {
  spec: (terminal) => require('./spec.js').spec(terminal),
  dot: (terminal) => require('./spec.js').dot(terminal),
  tap: () => require('./tap.js').tap(),
  junit: () => require('./junit.js').junit(),
};

module.exports = { formats };
