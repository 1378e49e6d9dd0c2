// Checks passwords. Run as many of these as there are cores to spare, on any machine that can reach Redis.
const bcrypt = require('bcryptjs');
const { Worker } = require('bullmq');
const { name, connection } = require('./queue.js');

// A worker renews the lock on its job from a timer. If it dies, the lock lapses and another worker takes the job.
const LOCK_MS = 3000;

function check({ id, data }) {
  console.log(`job ${id} started`);
  // The sync form would hold up that timer.
  return bcrypt.compare(data.password, data.hash);
}

const worker = new Worker(name, check, { connection, lockDuration: LOCK_MS, stalledInterval: LOCK_MS, maxStalledCount: 3 });
worker.on('stalled', (id) => console.log(`job ${id} lost its worker`));
worker.on('error', console.error);
process.once('SIGTERM', () => worker.close());
