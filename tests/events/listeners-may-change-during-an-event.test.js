'use strict';
const assert = require('node:assert');
const EventEmitter = require('node:events');

// An emitter calls those that were there when the event began.
const calls = [];
const emitter = new EventEmitter();
const second = () => calls.push('second');
emitter.once('x', () =>
  emitter
    .off('x', second)
    .on('x', () => calls.push('added'))
    .prependListener('x', () => calls.push('first')),
);
emitter.on('x', second);
emitter.emit('x');
emitter.emit('x');
assert.deepStrictEqual(calls.splice(0), ['second', 'first', 'added']);

// A target skips one that has been removed since.
const target = new EventTarget();
target.addEventListener('x', () => target.removeEventListener('x', second));
target.addEventListener('x', second);
target.addEventListener('x', { handleEvent: (event) => calls.push(event.currentTarget === target) });
target.dispatchEvent(new Event('x'));
assert.deepStrictEqual(calls, [true]);
