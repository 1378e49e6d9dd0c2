// FileHandle: a descriptor that stays open until the operations on it have ended.
'use strict';
const EventEmitter = require('events');
const { invalidState } = require('../../runtime/errors.js');
const { abortErrorOf, toOptions, toSwitch } = require('./arguments.js');
const { promiseForm } = require('./forms.js');
const { closeWhenCollected, forgetCollection } = require('./leaks.js');
const { operations } = require('./operations.js');

/** @param {string} name */
const promised = (name) => promiseForm(operations[name], name);

/** @param {string} name @param {string} count @param {string} data The names of its two results. */
function promisedPair(name, count, data) {
  return promiseForm((done, ...args) => {
    operations[name]((error, size, value) => done?.(error, { __proto__: null, [count]: size, [data]: value }), ...args);
  }, name);
}

const [close, fsync, writeFile] = ['close', 'fsync', 'writeFile'].map(promised);

const readRange = promisedPair('read', 'bytesRead', 'buffer');

/** Here a length of null means the whole buffer, where fs.read takes it for 0. @param {number} fd @param {any[]} args */
function read(fd, ...args) {
  const usual = (/** @type {any} */ arg) => (arg?.length === null ? { ...arg, length: undefined } : arg);
  if (!ArrayBuffer.isView(args[0])) return readRange(fd, usual(args[0]));
  return readRange(fd, args[0], usual(args[1]), args[2] ?? undefined, args[3]);
}

/** @param {any} data @returns {boolean} Whether it is written piece by piece. */
const isSequence = (data) =>
  typeof data === 'object' && !ArrayBuffer.isView(data) && Boolean(data?.[Symbol.iterator] ?? data?.[Symbol.asyncIterator]);

/** @param {number} fd @param {any} data @param {any} options */
async function writeWhole(fd, data, options) {
  if (!isSequence(data)) return writeFile(fd, data, options);
  const { encoding, signal, flush } = toOptions(options);
  const flushes = toSwitch(flush ?? undefined, 'options.flush');
  if (signal?.aborted) throw abortErrorOf(signal);
  for await (const piece of data) {
    const isPlain = typeof piece === 'string' || ArrayBuffer.isView(piece);
    await writeFile(fd, isPlain ? piece : require('buffer').Buffer.from(piece), { encoding, signal });
  }
  return flushes ? fsync(fd) : undefined;
}

/** @type {Record<string, [syscall: string, perform: (fd: number, ...args: any[]) => Promise<unknown>]>} */
const METHODS = {
  appendFile: ['writeFile', writeWhole],
  chmod: ['fchmod', promised('fchmod')],
  chown: ['fchown', promised('fchown')],
  datasync: ['fdatasync', promised('fdatasync')],
  sync: ['fsync', fsync],
  read: ['read', read],
  readv: ['readv', promisedPair('readv', 'bytesRead', 'buffers')],
  readFile: ['readFile', promised('readFile')],
  stat: ['fstat', promised('fstat')],
  truncate: ['ftruncate', promised('ftruncate')],
  utimes: ['futimes', promised('futimes')],
  write: ['write', promisedPair('write', 'bytesWritten', 'buffer')],
  writev: ['writev', promisedPair('writev', 'bytesWritten', 'buffers')],
  writeFile: ['writeFile', writeWhole],
};

/** @type {WeakSet<object>} Handles that a stream is using. */
const streamed = new WeakSet();

/** @type {(handle: FileHandle) => boolean} */
let isInUse;
/** @type {(handle: FileHandle) => void} Leaves it closed, with its descriptor open for another thread. */
let giveAway;

class FileHandle extends EventEmitter {
  /** @type {{ fd: number | undefined }} */
  #file;
  #running = 0;
  /** @type {(() => void) | undefined} */
  #onIdle;
  /** @type {Promise<void> | undefined} */
  #closing;

  /** @param {number} fd */
  constructor(fd) {
    super();
    this.#file = { fd };
    this.close = this.close.bind(this);
    closeWhenCollected(this, this.#file, `file descriptor ${fd}`);
  }

  get fd() {
    return this.#file.fd ?? -1;
  }

  /** @param {string} syscall @param {(fd: number, ...args: any[]) => Promise<unknown>} perform @param {unknown[]} args */
  async #run(syscall, perform, args) {
    if (this.fd === -1) throw Object.assign(new Error('file closed'), { code: 'EBADF', syscall });
    this.#running++;
    try {
      return await perform(this.fd, ...args);
    } finally {
      if (--this.#running === 0) this.#onIdle?.();
    }
  }

  static {
    isInUse = (handle) => handle.#running > 0 || handle.#closing !== undefined || streamed.has(handle);
    giveAway = (handle) => {
      binding('fs').setOwned(handle.fd, false);
      handle.#file.fd = undefined;
      handle.#closing = Promise.resolve();
    };
    for (const [name, [syscall, perform]] of Object.entries(METHODS)) {
      const { [name]: value } = {
        /** @this {FileHandle} @param {unknown[]} args */
        [name](...args) {
          return this.#run(syscall, perform, args);
        },
      };
      Object.defineProperty(this.prototype, name, { value, writable: true, configurable: true });
    }
  }

  async #release() {
    if (this.#running > 0) await new Promise((resolve) => (this.#onIdle = () => resolve(undefined)));
    const { fd } = this.#file;
    this.#file.fd = undefined;
    forgetCollection(this);
    await close(fd);
  }

  close() {
    if (!this.#closing) {
      this.#closing = this.#release();
      this.emit('close');
    }
    return this.#closing;
  }

  async [Symbol.asyncDispose]() {
    await this.close();
  }

  /** @param {object} [options] */
  createReadStream(options) {
    return require('./streams.js').ReadStream(undefined, { ...options, fd: this });
  }

  /** @param {object} [options] */
  createWriteStream(options) {
    return require('./streams.js').WriteStream(undefined, { ...options, fd: this });
  }

  /** @param {object} [options] */
  readLines(options) {
    return require('readline').createInterface({ input: this.createReadStream(options), crlfDelay: Infinity });
  }

  /** @param {{ autoClose?: boolean }} options */
  readableWebStream(options = {}) {
    if (this.#closing) throw invalidState(`The FileHandle is ${this.fd === -1 ? 'closed' : 'closing'}`);
    if (streamed.has(this)) throw invalidState('The FileHandle is locked');
    require('../../runtime/validate.js').validateObject(options, 'options');
    const autoClose = toSwitch(options.autoClose, 'options.autoClose');
    streamed.add(this);
    return require('./web.js').webStreamOf(this, autoClose);
  }
}

/** @param {number} fd From another thread. */
function takeOver(fd) {
  binding('fs').setOwned(fd, true);
  return new FileHandle(fd);
}

module.exports = { FileHandle, giveAway, isInUse, isSequence, streamed, takeOver };
