// The pool has four threads for CPU work, so the fifth hash cannot start until one of the others has ended.
// A file read has a lane of its own, and waits for none of them. Try it with UV_THREADPOOL_SIZE=5.
const { pbkdf2 } = require('node:crypto');
const { readFile } = require('node:fs');

const start = performance.now();
const report = (what) => () => console.log(`${what} after ${Math.round(performance.now() - start)} ms`);

for (let n = 1; n <= 4; n++) pbkdf2('password', 'salt', 500_000, 64, 'sha512', report(`long hash ${n} ended`));
pbkdf2('password', 'salt', 1, 64, 'sha512', report('tiny hash 5 ended'));
readFile(__filename, report('the file was read'));
