// node:test/reporters.
'use strict';
const { Transform } = require('stream');
const { notImplemented } = require('../../runtime/errors.js');
const { formats } = require('./formats.js');

/** @param {string} name */
const generatorOf = (name) =>
  async function* (/** @type {AsyncIterable<any>} */ events) {
    const format = formats[name](require('process').stdout);
    for await (const { type, data } of events) {
      const text = format(type, data);
      if (text) yield text;
    }
  };

/** Works with or without `new`. */
function spec() {
  const format = formats.spec(require('process').stdout);
  /** @type {(event: any, encoding: unknown, done: Function) => void} */
  const transform = ({ type, data }, _, done) => done(null, format(type, data));
  return new Transform({ writableObjectMode: true, transform });
}

function lcov() {
  throw notImplemented('The lcov reporter');
}

module.exports = { dot: generatorOf('dot'), junit: generatorOf('junit'), spec, tap: generatorOf('tap'), lcov };
