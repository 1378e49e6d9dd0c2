// fs.watchFile, which polls. All who watch one path share a watcher.
'use strict';
const EventEmitter = require('events');
const { clearTimeout, setTimeout } = require('timers');
const { nextTick } = require('../../runtime/dispatch.js');
const { validateFunction, validateUint32 } = require('../../runtime/validate.js');
const { toPathText } = require('./arguments.js');
const { operations } = require('./operations.js');
const { emptyStats } = require('./stats.js');

const COMPARED = ['ctimeMs', 'mtimeMs', 'birthtimeMs', 'size', 'mode', 'uid', 'gid', 'ino', 'dev'];

/** @type {Map<string, StatWatcher>} */
const watchers = new Map();

class StatWatcher extends EventEmitter {
  #path;
  #bigint;
  #timer;
  /** @type {any} What was last found, even if the file has gone since. */
  #previous;
  /** @type {string | undefined} How the last look ended: "found", or an error's code. */
  #outcome;
  #stopped = false;

  /** @param {string} path @param {Record<string, any>} options */
  constructor(path, { interval = 5007, persistent = true, bigint = false }) {
    super();
    validateUint32(interval, 'interval');
    this.#path = path;
    this.#bigint = bigint;
    this.#previous = emptyStats(bigint);
    this.#timer = setTimeout(() => this.#look(), interval);
    if (!persistent) this.#timer.unref();
    this.#look();
  }

  #look() {
    operations.stat((error, stats) => this.#stopped || this.#compare(error?.code ?? 'found', stats), this.#path, {
      bigint: this.#bigint,
    });
  }

  /** @param {string} outcome @param {any} stats */
  #compare(outcome, stats) {
    this.#timer.refresh();
    const previous = this.#previous;
    const changed =
      outcome === this.#outcome ? stats && COMPARED.some((key) => stats[key] !== previous[key]) : this.#outcome || !stats;
    this.#outcome = outcome;
    this.#previous = stats ?? previous;
    if (changed) this.emit('change', stats ?? emptyStats(this.#bigint), previous);
  }

  ref() {
    this.#timer.ref();
    return this;
  }

  unref() {
    this.#timer.unref();
    return this;
  }

  stop() {
    if (this.#stopped) return;
    this.#stopped = true;
    clearTimeout(this.#timer);
    watchers.delete(this.#path);
    nextTick(() => this.emit('stop'));
  }
}

/** @param {unknown} filename @returns {string} */
const keyOf = (filename) => require('path').resolve(toPathText(filename));

/** @param {unknown} filename @param {any} options @param {any} [listener] */
function watchFile(filename, options, listener) {
  const path = keyOf(filename);
  if (typeof options !== 'object' || options === null) [options, listener] = [{}, options];
  validateFunction(listener, 'listener');
  const watcher = watchers.get(path) ?? new StatWatcher(path, options);
  watchers.set(path, watcher);
  if (options.persistent !== false) watcher.ref();
  return watcher.on('change', listener);
}

/** @param {unknown} filename @param {unknown} [listener] */
function unwatchFile(filename, listener) {
  const watcher = watchers.get(keyOf(filename));
  if (typeof listener === 'function') watcher?.off('change', listener);
  else watcher?.removeAllListeners('change');
  if (watcher?.listenerCount('change') === 0) watcher.stop();
}

module.exports = { unwatchFile, watchFile };
