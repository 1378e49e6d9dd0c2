// The program of a pool's worker: loads the module, then runs the tasks that seat.c takes.
'use strict';
const { settings } = require('../../runtime/settings.js');
const { unpack } = require('../clone/unpack.js');
const { packMovable } = require('./task.js');
const native = binding('poolSeat');

/** @type {{ number: number, filename: string | null, name: string }} */
const pool = settings.script.data;

/** @type {Map<string, any>} By filename: what it exports, once it has loaded. */
const modules = new Map();

/** @param {string} filename A path or a file: URL. */
async function load(filename) {
  const url = filename.startsWith('file:') ? filename : require('url').pathToFileURL(filename).href;
  /** @type {any} */
  const exports = await require('../../modules/esm/dynamic.js').importDynamically(url, undefined, url);
  // A module may export a promise, to say that it is not ready yet.
  modules.set(filename, { named: exports, main: await (exports?.default ?? exports) });
}

/** @param {string} filename @param {string} name @returns {Function} */
function handlerOf(filename, name) {
  const { named, main } = modules.get(filename);
  const handler = name === 'default' ? (typeof main === 'function' ? main : main?.default) : (named[name] ?? main?.[name]);
  if (typeof handler === 'function') return handler;
  throw require('../../runtime/errors.js').codedError(
    TypeError,
    'ERR_POOL_NO_HANDLER',
    `${filename} exports no function "${name}"`,
  );
}

/** @param {number} id @param {boolean} failed @param {unknown} value */
function finish(id, failed, value) {
  const { bytes, at, attachments } = packMovable(value, undefined);
  native.finish(id, failed, bytes, at, attachments);
}

/** @param {number} id @param {unknown} error */
const fail = (id, error) => finish(id, true, require('../worker_threads/failure.js').describeFailure(error));

/** @param {number} id @param {unknown} pending */
async function finishLater(id, pending) {
  try {
    finish(id, false, await pending);
  } catch (error) {
    fail(id, error);
  }
}

/** @param {unknown} task @param {string} filename @param {string} name */
function runTask(task, filename, name) {
  return modules.has(filename) ? handlerOf(filename, name)(task) : load(filename).then(() => handlerOf(filename, name)(task));
}

/** @param {number} id @param {unknown} parcel */
function serve(id, parcel) {
  try {
    const input = unpack(parcel);
    const result = Array.isArray(input)
      ? runTask(input[0], input[2] ?? pool.filename, input[1] ?? pool.name)
      : runTask(input, /** @type {string} */ (pool.filename), pool.name);
    if (typeof result?.then === 'function') finishLater(id, result);
    else finish(id, false, result);
  } catch (error) {
    fail(id, error);
  }
}

// If loading fails, each task tries again and gets the error.
const join = () => native.join(pool.number, settings.threadId, serve);
if (pool.filename === null) join();
else load(pool.filename).then(join, join);
