'use strict';
const assert = require('node:assert');
const { runGyre } = require('../support.js');

// The formatter cannot load without WeakSet.
const program = `
  Object.defineProperty(globalThis, 'WeakSet', { get() { throw new Error('loaded') } });
  console.log('%s is %d', 'x', 1, { a: [true, null] });
  try { console.log(new Map()) } catch (error) { console.log(error.message) }`;
assert.strictEqual(runGyre(['-e', program]).stdout, 'x is 1 { a: [ true, null ] }\nloaded\n');
