// A server on every core that replaces a worker which crashes, and on SIGTERM answers what it has accepted before it exits.
const cluster = require('node:cluster');
const http = require('node:http');
const { availableParallelism } = require('node:os');

const GRACE_MS = 10_000;

if (cluster.isPrimary) {
  let isStopping = false;
  for (let i = 0; i < availableParallelism(); i++) cluster.fork();
  cluster.once('listening', (_, { port }) => console.log(`http://127.0.0.1:${port}`));
  cluster.on('exit', () => setTimeout(() => isStopping || cluster.fork(), 1000).unref());
  process.once('SIGTERM', () => {
    isStopping = true;
    cluster.disconnect();
    setTimeout(() => process.exit(1), GRACE_MS).unref();
  });
} else {
  const server = http.createServer((request, response) => {
    response.write('working\n');
    setTimeout(() => response.end('done\n'), 500);
  });
  server.listen(process.env.PORT ?? 3000, '127.0.0.1');
  // A supervisor may signal the whole group. The primary says when to stop.
  process.on('SIGTERM', () => {});
}
