// Five ways to check a password. Each makes a function of (password, hash), which may return a promise.
const filename = require.resolve('./check-password.js');

function onPool(Pool) {
  const pool = new Pool({ filename, minThreads: 1, maxThreads: 1 });
  return (password, hash) => pool.run({ password, hash });
}

module.exports = {
  // The loop does nothing else until it is done.
  'bcryptjs, sync': () => require('bcryptjs').compareSync,
  // Still on the loop, but it lets others in every 100 ms.
  'bcryptjs, chunked': () => require('bcryptjs').compare,
  // C++, on the thread pool.
  'native bcrypt': () => require('bcrypt').compare,
  // The same JavaScript, on a worker thread.
  Piscina: () => onPool(require('piscina')),
  'gyre:pool': () => onPool(require('gyre:pool')),
};
