'use strict';

// Schedules `count` callbacks at once, and waits for them all.
const fanOut = (count, schedule) => () =>
  new Promise((resolve) => {
    let left = count;
    const done = () => --left === 0 && resolve();
    for (let i = 0; i < count; i++) schedule(done, i);
  });

// Each callback schedules the next.
const chain = (count, schedule) => () =>
  new Promise((resolve) => {
    let left = count;
    const next = () => (--left === 0 ? resolve() : schedule(next));
    schedule(next);
  });

const noop = () => {};

module.exports = {
  'set and fire 500,000 timers': fanOut(500_000, (done, i) => setTimeout(done, 1 + (i % 3))),
  'set 500,000 timers, then cancel them'() {
    const timers = [];
    for (let i = 0; i < 500_000; i++) timers.push(setTimeout(noop, 1000 + (i % 7)));
    for (const timer of timers) clearTimeout(timer);
  },
  'set and cancel a timer, 1,000,000 times'() {
    for (let i = 0; i < 1_000_000; i++) clearTimeout(setTimeout(noop, 1000));
  },
  '1,000,000 immediates at once': fanOut(1_000_000, (done) => setImmediate(done)),
  '300,000 immediates in a chain': chain(300_000, (next) => setImmediate(next)),
  '1,000,000 ticks at once': fanOut(1_000_000, (done) => process.nextTick(done)),
  '3,000,000 ticks in a chain': chain(3_000_000, (next) => process.nextTick(next)),
  '1,000,000 queueMicrotask in a chain': chain(1_000_000, (next) => queueMicrotask(next)),
  async '2,000,000 awaits'() {
    for (let i = 0; i < 2_000_000; i++) await i;
  },
};
