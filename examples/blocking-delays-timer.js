// A timer's delay is a minimum. Its callback cannot start until the code that is running has finished.
const start = performance.now();

setTimeout(() => console.log(`3. the 0 ms timer ran after ${Math.round(performance.now() - start)} ms`), 0);

console.log('1. blocking the loop for 300 ms');
while (performance.now() - start < 300);
console.log('2. the script has ended');
