// The login server of ../hashing, with a queue on Redis in place of its pool of threads.
const http = require('node:http');
const { text } = require('node:stream/consumers');
const { Queue, QueueEvents } = require('bullmq');
const { name, connection } = require('./queue.js');

const LONGEST_PASSWORD = 72;
const PATIENCE_MS = 60_000;
// Of "correct horse", at cost 12.
const hash = '$2b$12$q/Gvt.gPLGrikUpdCnU7/.gvhlNBsaOjpKzP8ukqyBu3RWT1Ob7Ey';

// A job holds a password, so Redis keeps it only as long as the answer may take to be collected.
const retention = { age: 10 };
const queue = new Queue(name, { connection, defaultJobOptions: { removeOnComplete: retention, removeOnFail: retention } });
const events = new QueueEvents(name, { connection });

async function statusFor(request) {
  if (request.method !== 'POST' || request.url !== '/login') return 404;
  if (!(request.headers['content-length'] <= LONGEST_PASSWORD)) return 413;
  // With gyre:pool, these two lines were `pool.run({ password, hash })`.
  const job = await queue.add('login', { password: await text(request), hash });
  return (await job.waitUntilFinished(events, PATIENCE_MS)) ? 200 : 401;
}

const server = http.createServer(async (request, response) => {
  response.statusCode = await statusFor(request).catch((error) => (console.error(error), 503));
  response.end();
});
events.waitUntilReady().then(() => {
  server.listen(process.env.PORT ?? 3000, '127.0.0.1', () => console.log(`http://127.0.0.1:${server.address().port}`));
});
process.once('SIGTERM', () => server.close(() => Promise.all([events.close(), queue.close()])));
