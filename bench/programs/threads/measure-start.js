// Starts workers one after another, and prints the median milliseconds until one answers, and the megabytes that each takes.
'use strict';
const { once } = require('node:events');
const { Worker } = require('node:worker_threads');

const COUNT = 30;

async function timeStart() {
  const start = performance.now();
  await once(new Worker(require.resolve('./hello.js')), 'message');
  return performance.now() - start;
}

async function main() {
  await timeStart();
  const before = process.memoryUsage().rss;
  const times = [];
  while (times.length < COUNT) times.push(await timeStart());
  const megabytes = (process.memoryUsage().rss - before) / COUNT / 2 ** 20;
  console.log(JSON.stringify({ milliseconds: times.sort((a, b) => a - b)[COUNT / 2], megabytes }));
  process.exit();
}

main();
