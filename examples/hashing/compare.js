// Sends each version of the server one slow login and four quick requests, and draws how long each took.
// Usage: gyre examples/hashing/compare.js [--svg=FILE]
const { execFileSync, spawn } = require('node:child_process');
const { once } = require('node:events');
const fs = require('node:fs');
const { createInterface } = require('node:readline');
const { setTimeout: sleep } = require('node:timers/promises');
const { parseArgs } = require('node:util');
const { asSvg, asText } = require('./chart.js');
const versions = require('./versions.js');

const GAP_MS = 30;

async function request(url, options) {
  const response = await fetch(url, options);
  await response.text();
  if (!response.ok) throw new Error(`${url} answered ${response.status}`);
}

async function sendFive(origin) {
  const begun = performance.now();
  async function timed(label, delay, send) {
    await sleep(delay);
    const start = performance.now() - begun;
    await send();
    return { label, start, duration: performance.now() - begun - start };
  }
  return Promise.all([
    timed('login', 0, () => request(`${origin}/login`, { method: 'POST', body: 'correct horse' })),
    ...[1, 2, 3, 4].map((n) => timed(`quick ${n}`, n * GAP_MS, () => request(origin))),
  ]);
}

async function measure(version) {
  const options = { env: { ...process.env, PORT: '0' }, stdio: ['ignore', 'pipe', 'inherit'] };
  const server = spawn(process.execPath, [require.resolve('./server.js'), version], options);
  const exited = once(server, 'exit');
  try {
    for await (const line of createInterface({ input: server.stdout })) {
      const origin = line.match(/http:\S+/)[0];
      // The first round opens the connections and warms up the compiler.
      await sendFive(origin);
      return { version, requests: await sendFive(origin) };
    }
    throw new Error(`the "${version}" server did not start`);
  } finally {
    server.kill();
    await exited;
  }
}

async function main() {
  const { svg } = parseArgs({ options: { svg: { type: 'string' } } }).values;
  if (!fs.existsSync(`${__dirname}/node_modules`)) {
    console.log('Installing bcrypt, bcryptjs and Piscina.');
    execFileSync('npm', ['ci', '--ignore-scripts'], { cwd: __dirname, stdio: 'inherit' });
  }
  const results = [];
  for (const version of Object.keys(versions)) results.push(await measure(version));
  console.log(asText(results));
  if (svg) fs.writeFileSync(svg, asSvg(results));
}

main();
