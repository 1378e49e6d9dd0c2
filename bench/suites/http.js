'use strict';
const { execFileSync, spawn } = require('node:child_process');
const { once } = require('node:events');
const fs = require('node:fs');
const http = require('node:http');
const net = require('node:net');
const path = require('node:path');

const host = '127.0.0.1';
const serverFile = (name) => path.join(__dirname, '../servers', name);

// Runs `use(port, pid)` while a server runs in that runtime.
async function withServer([program, ...args], name, use) {
  const server = spawn(program, [...args, serverFile(name)], { stdio: ['ignore', 'pipe', 'inherit'] });
  const exited = once(server, 'exit');
  try {
    const port = await Promise.race([once(server.stdout, 'data').then(Number), exited.then(() => undefined)]);
    return port && (await use(port, server.pid));
  } finally {
    server.kill();
    await exited;
  }
}

// wrk's report on four seconds with 64 connections, after two to warm up. Undefined if any request failed.
function load(port, script, { scheme = 'http', route = '/users/7' } = {}) {
  const args = [
    '-t1',
    '-c64',
    '--latency',
    ...(script ? ['-s', serverFile(script)] : []),
    `${scheme}://${host}:${port}${route}`,
  ];
  const [, report] = ['-d2', '-d4'].map((duration) => execFileSync('wrk', [duration, ...args], { encoding: 'utf8' }));
  return /Non-2xx|Socket errors/.test(report) ? undefined : report;
}

const throughput = (name, script, target) => ({
  unit: 'requests/s',
  higherIsBetter: true,
  measure: ({ command }) =>
    withServer(command, name, (port) => +load(port, script, target)?.match(/Requests\/sec:\s*(\S+)/)[1] || undefined),
});

const slowestPercent = (name) => ({
  measure: ({ command }) =>
    withServer(command, name, (port) => {
      const [, figure, unit] = load(port)?.match(/99%\s*([\d.]+)(\w+)/) ?? [];
      return figure && figure * { us: 0.001, ms: 1, s: 1000 }[unit];
    }),
});

const idleMemory = (count) => ({
  unit: 'MB',
  measure: ({ command }) =>
    withServer(command, 'json.js', async (port, pid) => {
      const sockets = [];
      while (sockets.length < count) {
        const socket = net.connect(port, host);
        sockets.push(socket);
        socket.write('GET / HTTP/1.1\r\nHost: localhost\r\n\r\n');
        await once(socket, 'data');
      }
      const resident = fs.readFileSync(`/proc/${pid}/status`, 'utf8').match(/VmRSS:\s*(\d+)/)[1] / 1024;
      for (const socket of sockets) socket.resetAndDestroy();
      return resident;
    }),
});

// `count` requests, 16 at a time, to a server in the same process.
const client = (count, bodySize) => ({
  async setup() {
    const body = Buffer.alloc(bodySize, 'x');
    const server = http.createServer((request, response) => response.end(body));
    await once(server.listen(0, host), 'listening');
    return { host, port: server.address().port };
  },
  run(address) {
    let left = count;
    const get = () =>
      new Promise((resolve) => http.get(address, (response) => response.on('data', () => {}).on('end', resolve)));
    const keepGetting = async () => {
      while (left-- > 0) await get();
    };
    return Promise.all(Array.from({ length: 16 }, keepGetting));
  },
});

// How much of its throughput gyre keeps with these words on its command line.
const keptWith = (...words) => ({
  unit: '%',
  higherIsBetter: true,
  async measure({ name, command }) {
    if (name !== 'gyre') return undefined;
    const { measure } = throughput('express.js');
    return (100 * (await measure({ command: [...command, ...words] }))) / (await measure({ command }));
  },
});

module.exports = {
  'a JSON route': throughput('json.js'),
  'a JSON route, 99th percentile': slowestPercent('json.js'),
  'a JSON route, pipelined 16 deep': throughput('json.js', 'pipeline.lua'),
  'Express 5': throughput('express.js'),
  'a POST of 1 KB': throughput('post.js', 'post.lua'),
  'a body of 1 MB': throughput('large.js'),
  'a JSON route over TLS': throughput('https.js', undefined, { scheme: 'https' }),
  'a body of 1 MB over TLS': throughput('https.js', undefined, { scheme: 'https', route: '/large' }),
  '10,000 idle connections': idleMemory(10_000),
  'the client, 20,000 small bodies': client(20_000, 100),
  'the client, 500 bodies of 1 MB': client(500, 1024 * 1024),
  'Express with --warn-blocked': keptWith('--warn-blocked=100'),
  'Express with --metrics': keptWith('--metrics=19464'),
  'Express under the doctor': keptWith('doctor', '--out=/dev/null'),
};
