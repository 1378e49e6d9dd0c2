'use strict';
const EventEmitter = require('node:events');

const noop = () => {};

module.exports = {
  'emit to one and to three listeners, 5,000,000 times each'() {
    let sum = 0;
    const emitter = new EventEmitter();
    for (const name of ['one', 'three', 'three', 'three']) emitter.on(name, (n) => (sum += n));
    for (let i = 0; i < 5_000_000; i++) (emitter.emit('one', 1), emitter.emit('three', -1));
    return sum;
  },
  'make 1,000,000 emitters, and use on, once and off'() {
    for (let i = 0; i < 1_000_000; i++) new EventEmitter().on('a', noop).once('b', noop).off('a', noop).emit('b');
  },
  'dispatch 1,000,000 events to a target'() {
    const target = new EventTarget();
    target.addEventListener('a', noop);
    for (let i = 0; i < 1_000_000; i++) target.dispatchEvent(new Event('a'));
  },
  'make and abort 100,000 signals'() {
    for (let i = 0; i < 100_000; i++) {
      const controller = new AbortController();
      controller.signal.addEventListener('abort', noop);
      controller.abort('done');
    }
  },
};
