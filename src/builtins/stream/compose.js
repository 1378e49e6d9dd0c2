// A pipeline that is itself a stream.
'use strict';
const { invalidArgValue, missingArgs } = require('../../runtime/errors.js');
const { bridge } = require('./bridge.js');
const { duplexFrom } = require('./duplex-from.js');
const { Pipeline } = require('./pipeline.js');
const { isNodeStream, isReadable, isWebStream, isWebTransform, isWritable } = require('./status.js');

/** @param {any[]} given */
function compose(...given) {
  if (given.length === 0) throw missingArgs('streams');
  if (given.length === 1) return duplexFrom(given[0], 'body');
  const last = given.length - 1;
  given.forEach((stage, at) => {
    if (isWebTransform(stage) || (!isNodeStream(stage) && !isWebStream(stage))) return;
    if (at < last && !isReadable(stage)) throw invalidArgValue(`streams[${at}]`, stage, 'must be readable');
    if (at > 0 && !isWritable(stage)) throw invalidArgValue(`streams[${at}]`, stage, 'must be writable');
  });
  const stages = given.map((stage, at) => (at === 0 || at === last ? asEnd(stage) : stage));
  const [head, tail] = [stages[0], stages[last]];
  const ends = { writable: isWritable(head) ? head : undefined, readable: isReadable(tail) ? tail : undefined, finisher: tail };
  return bridge(ends, (report) => new Pipeline(stages, report));
}

/** The two ends are written to and read from, so they have to be Node streams. @param {any} stage */
function asEnd(stage) {
  const { Duplex, Readable, Writable } = require('stream');
  if (typeof stage === 'function') return duplexFrom(stage, 'body');
  if (!isWebStream(stage)) return stage;
  return (isWebTransform(stage) ? Duplex : 'getReader' in stage ? Readable : Writable).fromWeb(stage, { objectMode: true });
}

module.exports = { compose };
