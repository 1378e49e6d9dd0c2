'use strict';
const { illegalConstructor, invalidThis } = require('../../runtime/errors.js');
const { Immediate } = require('./immediate.js');
const { promisedTimers } = require('./promised.js');
const { Timeout } = require('./timeout.js');

const { setTimeout, setImmediate, setInterval } = promisedTimers(
  (fire, delay, repeats) => new Timeout(fire, delay, undefined, repeats),
  (fire) => new Immediate(fire, undefined),
);

class Scheduler {
  constructor() {
    throw illegalConstructor();
  }

  /** Lets timers and I/O in between the chunks of a long job. */
  yield() {
    if (this !== scheduler) throw invalidThis('Scheduler');
    return setImmediate();
  }

  /** @param {number} delay @param {import('./promised.js').Options} [options] */
  wait(delay, options) {
    if (this !== scheduler) throw invalidThis('Scheduler');
    return setTimeout(delay, undefined, options);
  }
}

/** @type {Scheduler} */
const scheduler = Object.create(Scheduler.prototype);

module.exports = { setTimeout, setImmediate, setInterval, scheduler };
