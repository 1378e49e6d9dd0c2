// fs.watch. inotify watches one folder at a time, so a recursive watcher keeps a watch on each folder of the tree.
'use strict';
const EventEmitter = require('events');
const { basename, join, resolve } = require('path');
const { nextTick } = require('../../runtime/dispatch.js');
const { codedError, invalidArgType, invalidArgValue } = require('../../runtime/errors.js');
const { validateInteger, validateObject, validateOneOf } = require('../../runtime/validate.js');
const { abortErrorOf, bufferClass, decodeName, toOptions, toPath, toPathText, toSwitch } = require('./arguments.js');
const { operations } = require('./operations.js');
const native = binding('fs_watcher');

/** @param {any} rule @param {string} name @returns {(path: string) => boolean} */
function ignoreTest(rule, name) {
  if (typeof rule === 'function') return rule;
  if (rule instanceof RegExp) return (path) => path.search(rule) >= 0;
  if (typeof rule !== 'string') throw invalidArgType(name, 'string|RegExp|Function', rule);
  if (rule === '') throw invalidArgValue(name, rule, 'must be a non-empty string');
  const matches = require('../path/glob.js').globMatcher(rule);
  return rule.includes('/') ? matches : (path) => matches(basename(path));
}

/** @param {unknown} ignore One rule or a list of them. */
function ignoreTests(ignore) {
  if (Array.isArray(ignore)) return ignore.map((rule, i) => ignoreTest(rule, `options.ignore[${i}]`));
  return ignore === undefined || ignore === null ? [] : [ignoreTest(ignore, 'options.ignore')];
}

class FSWatcher extends EventEmitter {
  /** @type {Map<string, unknown>} Watches, by their paths from the root. */
  #watches = new Map();
  #root;
  #encoding;
  #recursive;
  #referenced;
  #ignored;
  #closed = false;

  /** @param {unknown} path @param {Record<string, any>} options */
  constructor(path, options) {
    super();
    this.#recursive = toSwitch(options.recursive ?? undefined, 'options.recursive');
    this.#root = this.#recursive ? resolve(toPathText(path, 'filename')) : toPath(path, 'filename');
    this.#encoding = options.encoding;
    this.#referenced = toSwitch(options.persistent ?? true, 'options.persistent');
    this.#ignored = ignoreTests(options.ignore);
    try {
      this.#add('', false);
    } catch (error) {
      this.#remove('');
      if (error.code !== 'ENOENT' || options.throwIfNoEntry !== false) throw Object.assign(error, { filename: error.path });
    }
  }

  /** @param {string} path From the root. */
  #isIgnored(path) {
    return this.#ignored.some((test) => test(path));
  }

  /** @param {string} folder From the root. @param {boolean} isNew Whether what it holds has gone unreported. */
  #add(folder, isNew) {
    const path = folder ? join(this.#root, folder) : this.#root;
    const watch = native.start(path, (/** @type {boolean} */ renamed, /** @type {string} */ name) =>
      this.#onEvent(folder, renamed, name),
    );
    this.#watches.set(folder, watch);
    if (!this.#referenced) native.setReferenced(watch, false);
    if (!this.#recursive || !operations.stat(undefined, path).isDirectory()) return;
    for (const entry of operations.readdir(undefined, path, { withFileTypes: true })) {
      const inner = join(folder, entry.name);
      if (isNew) nextTick(() => this.#report('rename', inner));
      if (entry.isDirectory()) this.#addIfThere(inner, isNew);
    }
  }

  /** @param {string} folder @param {boolean} isNew */
  #addIfThere(folder, isNew) {
    try {
      if (!this.#isIgnored(folder)) this.#add(folder, isNew);
    } catch (error) {
      if (error.code !== 'ENOENT' && error.code !== 'ENOTDIR') throw error;
    }
  }

  /** @param {string} folder */
  #remove(folder) {
    if (!this.#watches.has(folder)) return;
    for (const [path, watch] of this.#watches) {
      if (folder && path !== folder && !path.startsWith(`${folder}/`)) continue;
      native.stop(watch);
      this.#watches.delete(path);
    }
  }

  /** @param {string} folder @param {boolean} renamed @param {string} rawName */
  #onEvent(folder, renamed, rawName) {
    const type = renamed ? 'rename' : 'change';
    const path = join(folder, decodeName(rawName, 'utf8'));
    if (!this.#recursive) return this.#report(type, path, decodeName(rawName, this.#encoding));
    try {
      const found = renamed && operations.lstat(undefined, join(this.#root, path), { throwIfNoEntry: false });
      // An event about a folder itself carries its own name, and the watch on its parent reports it too.
      if (found === undefined && folder && basename(path) === basename(folder)) return undefined;
      if (renamed) this.#remove(path);
      if (found && found.isDirectory()) this.#addIfThere(path, true);
    } catch (error) {
      this.emit('error', error);
    }
    return this.#report(type, path);
  }

  /** @param {string} type @param {string} path @param {unknown} [filename] */
  #report(type, path, filename = decodeName(bufferClass().from(path).toString('latin1'), this.#encoding)) {
    if (!this.#closed && !this.#isIgnored(path)) this.emit('change', type, filename);
  }

  /** @param {boolean} referenced */
  #setReferenced(referenced) {
    this.#referenced = referenced;
    for (const watch of this.#watches.values()) native.setReferenced(watch, referenced);
    return this;
  }

  ref() {
    return this.#setReferenced(true);
  }

  unref() {
    return this.#setReferenced(false);
  }

  close() {
    if (this.#closed) return;
    this.#closed = true;
    this.#remove('');
    nextTick(() => this.emit('close'));
  }
}

/** @param {unknown} path @param {unknown} [given] @param {any} [listener] */
function watch(path, given, listener) {
  const options = toOptions(given);
  const watcher = new FSWatcher(path, options);
  if (typeof given === 'function') listener = given;
  if (listener) watcher.on('change', listener);
  if (options.signal) {
    const subscription = EventEmitter.addAbortListener(options.signal, () => watcher.close());
    watcher.once('close', () => subscription[Symbol.dispose]());
  }
  return watcher;
}

/** @param {unknown} path @param {any} options */
async function* iterateChanges(path, options = {}) {
  validateObject(options, 'options');
  const { maxQueue = 2048, overflow = 'ignore', signal } = toOptions(options);
  validateInteger(maxQueue, 'options.maxQueue');
  validateOneOf(overflow, 'options.overflow', ['ignore', 'error']);
  if (signal?.aborted) throw abortErrorOf(signal);

  /** @type {object[]} Changes and errors. */
  const queue = [];
  let wake = () => {};
  const enqueue = (/** @type {any} */ item) => void (queue.push(item), wake());
  const watcher = watch(path, options, (/** @type {string} */ eventType, /** @type {unknown} */ filename) => {
    const message = `fs.watch() queued more than ${maxQueue} events`;
    if (queue.length < maxQueue) enqueue({ __proto__: null, eventType, filename });
    else if (overflow === 'error') queue.splice(0, Infinity, codedError(Error, 'ERR_FS_WATCH_QUEUE_OVERFLOW', message));
    else require('process').emitWarning('fs.watch maxQueue exceeded');
  });
  watcher.on('error', enqueue).on('close', () => wake());
  try {
    for (;;) {
      if (signal?.aborted) throw abortErrorOf(signal);
      const item = queue.shift();
      if (item instanceof Error) throw item;
      if (item) yield item;
      else await new Promise((resolved) => (wake = () => resolved(undefined)));
    }
  } finally {
    watcher.close();
  }
}

module.exports = { iterateChanges, watch };
