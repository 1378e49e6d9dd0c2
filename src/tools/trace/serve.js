// `gyre trace --serve`. It runs the code that it is sent, so it answers only this machine, and only the page that has its token.
'use strict';
const { Buffer } = require('buffer');
const { spawn } = require('child_process');
const { randomBytes, timingSafeEqual } = require('crypto');
const { once } = require('events');
const fs = require('fs');
const http = require('http');
const os = require('os');
const path = require('path');
const process = require('process');
const { clearTimeout, setTimeout } = require('timers');
const { URL } = require('url');
const lessons = require('lessons');

const HOST = '127.0.0.1';
const LONGEST_REQUEST = 4 << 20;
// After its time is up, a run has this long to write its trace.
const GRACE_MS = 3000;
const SAFE_HEADERS = { 'cache-control': 'no-store', 'referrer-policy': 'same-origin', 'x-frame-options': 'DENY' };

/** @typedef {{ options: string[], script?: string, args: string[], timeoutMs: number }} Setup */
/** @typedef {{ name: string, text: string, virtualTime?: boolean }} Order */

/** @type {Set<() => void>} What must be undone if the server is stopped during a run. */
const cleanups = new Set();

/** The user's script runs in its own folder, where its relative paths lead somewhere. @param {Setup} setup @param {Order} order @param {string} folder */
function placeProgram({ script }, { name, text }, folder) {
  const isScript = script !== undefined && name === path.basename(script);
  if (isScript && fs.readFileSync(script, 'utf8').replaceAll('\r\n', '\n') === text) return { file: script, isScript };
  const file = isScript ? path.join(path.dirname(script), `.${path.basename(folder)}-${name}`) : path.join(folder, name);
  fs.writeFileSync(file, text, { flag: 'wx' });
  return { file, isScript };
}

/** @param {Setup} setup @param {Order} order @returns {Promise<string>} The answer, as JSON. */
async function run(setup, order) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'gyre-trace-'));
  const out = path.join(folder, '.story');
  const made = [folder];
  /** @type {any} */
  let child;
  /** Whatever it started goes too. @param {string} signal */
  function stop(signal) {
    try {
      if (child?.pid) process.kill(-child.pid, signal);
    } catch {
      // They have all ended.
    }
  }
  function cleanUp() {
    stop('SIGKILL');
    for (const each of made) fs.rmSync(each, { recursive: true, force: true });
    cleanups.delete(cleanUp);
  }
  cleanups.add(cleanUp);
  let timedOut = false;
  let timer = setTimeout(() => {
    timedOut = true;
    stop('SIGTERM');
    timer = setTimeout(stop, GRACE_MS, 'SIGKILL');
  }, setup.timeoutMs);
  try {
    const { file, isScript } = placeProgram(setup, order, folder);
    if (file !== setup.script) made.push(file);
    const clock = order.virtualTime ? ['--virtual-time'] : [];
    const words = [
      'trace',
      '--format=story',
      `--out=${out}`,
      ...setup.options,
      ...clock,
      file,
      ...(isScript ? setup.args : []),
    ];
    child = spawn(process.execPath, words, { stdio: 'ignore', detached: true, cwd: isScript ? undefined : folder });
    await once(child, 'exit');
    const story = (fs.existsSync(out) && fs.readFileSync(out, 'utf8')) || 'null';
    const summary = JSON.stringify({ timedOut, seconds: setup.timeoutMs / 1000, ranAs: path.basename(file) });
    return `{"run":${summary},"story":${story}}`;
  } finally {
    clearTimeout(timer);
    cleanUp();
  }
}

/** @param {any} request @returns {Promise<Order | undefined>} */
async function readOrder(request) {
  if (!(request.headers['content-length'] <= LONGEST_REQUEST)) return undefined;
  const order = await require('stream/consumers')
    .json(request)
    .catch(() => undefined);
  const isValid = typeof order?.text === 'string' && typeof order.name === 'string' && /^[^/\0]*[^/\0.]$/.test(order.name);
  return isValid ? order : undefined;
}

/** @param {any} request @param {string} token @returns {string | undefined} */
function reasonToRefuse(request, token) {
  const { host, origin } = request.headers;
  const port = request.socket.localPort;
  if (host !== `${HOST}:${port}` && host !== `localhost:${port}`) return 'That is not the name of this server.';
  if (origin === undefined ? request.method !== 'GET' : origin !== `http://${host}`)
    return 'Only its own page may use this server.';
  const given = Buffer.from(URL.parse(request.url, `http://${host}`)?.searchParams.get('token') ?? '');
  const hasToken = given.length === token.length && timingSafeEqual(given, Buffer.from(token));
  return hasToken ? undefined : 'Open the whole address that gyre printed, token included.';
}

/** @param {Setup} setup @param {any} request @returns {Promise<[number, string, string | Buffer]>} */
async function answer(setup, request) {
  const route = `${request.method} ${request.url.split('?')[0]}`;
  if (route === 'GET /') {
    const own = setup.script && { [path.basename(setup.script)]: fs.readFileSync(setup.script, 'utf8') };
    const data = JSON.stringify({ programs: { ...lessons, ...own }, first: own && Object.keys(own)[0] });
    return [200, 'text/html', Buffer.from(binding('trace').pageAround(data))];
  }
  if (route !== 'POST /run') return [404, 'text/plain', 'There is nothing here.'];
  const order = await readOrder(request);
  if (!order) return [400, 'text/plain', 'A run needs a file name and a text of at most 4 MB.'];
  return [200, 'application/json', await run(setup, order)];
}

/** @param {string} message */
function fail(message) {
  process.stderr.write(`gyre trace: ${message}\n`);
  process.exit(9);
}

/** @param {string} address */
function openInBrowser(address) {
  if (!process.stdout.isTTY || !(process.env.DISPLAY || process.env.WAYLAND_DISPLAY)) return;
  // Without xdg-open, the address that was printed will do.
  spawn('xdg-open', [address], { stdio: 'ignore', detached: true })
    .on('error', () => {})
    .unref();
}

/** @param {number} port @param {number} seconds @param {number} mostEvents */
function serve(port, seconds, mostEvents) {
  /** @type {string[]} */
  const words = process.argv.slice(1);
  const at = [...words, ''].findIndex((word) => !word.startsWith('-'));
  const script = words[at] && path.resolve(words[at]);
  if (script && !fs.statSync(script, { throwIfNoEntry: false })?.isFile()) fail(`${words[at]}: there is no such file`);
  const setup = {
    options: [`--max-events=${mostEvents}`, ...words.slice(0, at)],
    script,
    args: words.slice(at + 1),
    timeoutMs: seconds * 1000,
  };
  const token = randomBytes(24).toString('base64url');

  const server = http.createServer(async (/** @type {any} */ request, /** @type {any} */ response) => {
    const refusal = reasonToRefuse(request, token);
    const [status, type, body] = refusal
      ? [403, 'text/plain', refusal]
      : await answer(setup, request).catch((error) => [500, 'text/plain', error.message]);
    response.writeHead(status, { ...SAFE_HEADERS, 'content-type': `${type}; charset=utf-8` }).end(body);
  });
  server.on('error', (/** @type {Error} */ error) => fail(error.message));
  server.listen(port, HOST, () => {
    const address = `http://${HOST}:${server.address().port}/?token=${token}`;
    process.stdout.write(`Open ${address}\nWhoever has that address can run code as you. Ctrl-C stops the server.\n`);
    openInBrowser(address);
  });
  process.on('exit', () => cleanups.forEach((cleanUp) => cleanUp()));
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => process.exit(0));
}

module.exports = { serve };
