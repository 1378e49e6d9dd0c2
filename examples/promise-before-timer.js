// Promise reactions are microtasks. They all run before the loop looks at its timers, even at one that was ready first.
setTimeout(() => console.log('3. the timer, ready since the first millisecond'), 0);

const start = performance.now();
while (performance.now() - start < 50);

Promise.resolve().then(() => console.log('2. the promise reaction, queued 50 ms later'));
console.log('1. the script');
