// At the top of a script, these two race: the timer goes first only if a millisecond has passed when the loop starts.
// `gyre explore examples/timer-or-immediate.js` shows both orders.
setTimeout(() => console.log('timer'), 0);
setImmediate(() => console.log('immediate'));
