// fs.opendir and Dir. A Dir holds a descriptor, and takes its entries from the system many at a time.
'use strict';
const { nextTick } = require('../../runtime/dispatch.js');
const { codedError, invalidThis, missingArgs } = require('../../runtime/errors.js');
const { validateFunction, validateUint32 } = require('../../runtime/validate.js');
const { toOptions, toPath } = require('./arguments.js');
const { direntsOf, joinPath, listingEncoding } = require('./entries.js');
const { promiseForm, runSteps, shaped } = require('./forms.js');
const { closeWhenCollected, forgetCollection } = require('./leaks.js');
const native = binding('fs');

/** @typedef {import('./forms.js').Done} Done */
/** @typedef {import('./forms.js').Steps} Steps */

class Dir {
  #path;
  #options;
  #closed = false;
  /** @type {{ fd: number | undefined, path: any }} The folder being read, which is deeper than #path in a recursive Dir. */
  #current;
  /** @type {any[]} In reverse order. */
  #entries = [];
  /** @type {any[]} */
  #foldersAhead = [];
  /** @type {(() => void)[]} The running operation, and those that wait for it. */
  #operations = [];

  /** @param {number} fd @param {any} path @param {Record<string, any>} options */
  constructor(fd, path, options) {
    if (fd === undefined) throw missingArgs('handle');
    this.#path = path;
    this.#options = options;
    this.#current = { fd, path };
    closeWhenCollected(this, this.#current, 'directory handle');
  }

  get path() {
    if (!(#path in this)) throw invalidThis('Dir');
    return this.#path;
  }

  /** @returns {Steps} */
  *#closeCurrent() {
    const { fd } = this.#current;
    this.#current.fd = undefined;
    if (fd !== undefined) yield (/** @type {Done} */ done) => native.close(fd, done);
  }

  /** @returns {Steps} */
  *#read() {
    const { encoding, recursive } = this.#options;
    const current = this.#current;
    while (this.#entries.length === 0) {
      if (current.fd === undefined) {
        if (this.#foldersAhead.length === 0) return null;
        current.path = this.#foldersAhead.shift();
        current.fd = yield (/** @type {Done} */ done) => native.opendir(current.path, done);
      }
      const listing = yield (/** @type {Done} */ done) => native.readEntries(current.fd, listingEncoding(encoding), done);
      if (!listing) yield* this.#closeCurrent();
      this.#entries = direntsOf(listing, encoding, current.path).reverse();
    }
    const entry = this.#entries.pop();
    if (recursive && entry.isDirectory()) this.#foldersAhead.push(joinPath(entry.parentPath, entry.name));
    return entry;
  }

  /** @returns {Steps} */
  *#close() {
    this.#closed = true;
    forgetCollection(this);
    yield* this.#closeCurrent();
  }

  /** @param {Steps} steps @returns {Steps} */
  *#ifOpen(steps) {
    if (this.#closed) throw codedError(Error, 'ERR_DIR_CLOSED', 'Directory handle was closed');
    return yield* steps;
  }

  /** @param {Steps} steps */
  #runNow(steps) {
    if (this.#operations.length === 0 || this.#closed) return runSteps(undefined, this.#ifOpen(steps));
    const message = 'Cannot do synchronous work on directory handle with concurrent asynchronous operations';
    throw codedError(Error, 'ERR_DIR_CONCURRENT_OPERATION', message);
  }

  /** @param {Steps} steps @param {any} callback @returns {any} A promise, if there is no callback. */
  #enqueue(steps, callback) {
    if (callback === undefined) return promiseForm((done) => this.#enqueue(steps, done), 'enqueue')();
    validateFunction(callback, 'callback');
    const start = () =>
      runSteps((...outcome) => {
        this.#operations.shift();
        if (this.#operations.length > 0) nextTick(this.#operations[0]);
        callback(...outcome);
      }, this.#ifOpen(steps));
    if (this.#operations.push(start) === 1) start();
    return undefined;
  }

  /** @param {Function} [callback] */
  read(callback) {
    return this.#enqueue(this.#read(), callback);
  }

  readSync() {
    return this.#runNow(this.#read());
  }

  /** @param {Function} [callback] */
  close(callback) {
    return this.#enqueue(this.#close(), callback);
  }

  closeSync() {
    this.#runNow(this.#close());
  }

  async *entries() {
    try {
      for (let entry; (entry = await this.read());) yield entry;
    } finally {
      await this.close();
    }
  }

  [Symbol.asyncIterator]() {
    return this.entries();
  }

  [Symbol.dispose]() {
    if (!this.#closed) this.closeSync();
  }

  async [Symbol.asyncDispose]() {
    if (!this.#closed) await this.close();
  }
}

/** @type {import('./forms.js').Operation} */
function opendir(done, path, options) {
  const folder = toPath(path);
  const { encoding, recursive, bufferSize } = toOptions(options);
  if (bufferSize !== undefined) validateUint32(bufferSize, 'options.bufferSize', 1);
  return shaped(
    done,
    (next) => native.opendir(folder, next),
    (fd) => new Dir(fd, folder, { encoding, recursive }),
  );
}

module.exports = { Dir, opendir };
