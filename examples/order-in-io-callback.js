// These are scheduled in one order and run in the opposite one. From an I/O callback the order is certain:
// ticks, then microtasks, then the rest of this turn of the loop (immediates), and only then timers.
require('node:fs').readFile(__filename, () => {
  setTimeout(() => console.log('5. timer'), 0);
  setImmediate(() => console.log('4. immediate'));
  Promise.resolve().then(() => console.log('3. promise reaction'));
  process.nextTick(() => console.log('2. tick'));
  console.log('1. the I/O callback itself');
});
