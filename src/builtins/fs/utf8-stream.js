// fs.Utf8Stream: a light writer for logs, which gathers small writes and can reopen its file.
'use strict';
const { Buffer } = require('buffer');
const EventEmitter = require('events');
const timers = require('timers');
const { nextTick } = require('../../runtime/dispatch.js');
const { invalidArgType, invalidArgValue, invalidState } = require('../../runtime/errors.js');
const {
  validateBoolean,
  validateFunction,
  validateObject,
  validateOneOf,
  validateUint32,
} = require('../../runtime/validate.js');
const { toPath } = require('./arguments.js');

/** @typedef {(error?: any, result?: any) => void} Callback */

const RETRY_MS = 100;
const USUAL = {
  append: true,
  contentMode: 'utf8',
  fsync: false,
  maxLength: 0,
  maxWrite: 16384,
  minLength: 0,
  mkdir: false,
  mode: undefined,
  periodicFlush: 0,
  sync: false,
};

/** @param {any} options @returns {Record<string, any>} */
function settingsOf(options) {
  validateObject(options, 'options');
  const settings = Object.fromEntries(Object.entries(USUAL).map(([name, usual]) => [name, options[name] ?? usual]));
  for (const name of ['append', 'fsync', 'mkdir', 'sync']) validateBoolean(settings[name], `options.${name}`);
  for (const name of ['maxLength', 'maxWrite', 'minLength', 'periodicFlush']) validateUint32(settings[name], `options.${name}`);
  validateOneOf(settings.contentMode, 'options.contentMode', ['utf8', 'buffer']);
  if (settings.minLength >= settings.maxWrite) {
    throw invalidArgValue(
      'minLength',
      settings.minLength,
      `should be smaller than maxWrite (${settings.maxWrite})`,
      RangeError,
    );
  }
  if (options.fs !== undefined) validateObject(options.fs, 'options.fs');
  const { retryEAGAIN = () => true } = options;
  validateFunction(retryEAGAIN, 'options.retryEAGAIN');
  return { ...settings, retryEAGAIN, functions: options.fs };
}

class Utf8Stream extends EventEmitter {
  #settings;
  #fd = -1;
  /** @type {any} */
  #file;
  /** @type {any[]} What is not yet written, in pieces of about maxWrite: strings, or lists of Buffers. */
  #pieces = [];
  #lastPieceLength = 0;
  #length = 0;
  /** @type {(() => void)[]} Steps that wait for the open or the write that is under way. */
  #waiting = [];
  #busy = false;
  #ending = false;
  #destroyed = false;
  #drainScheduled = false;
  /** @type {Callback[]} */
  #flushes = [];
  #timer;

  /** @param {any} options */
  constructor(options = {}) {
    super();
    const { periodicFlush } = (this.#settings = settingsOf(options));
    const target = options.fd ?? options.dest;
    if (typeof target === 'number') {
      this.#fd = target;
      nextTick(() => this.emit('ready'));
    } else {
      this.#open(toPath(target, 'options.dest'));
    }
    if (periodicFlush) this.#timer = timers.setInterval(() => this.flush(), periodicFlush).unref();
  }

  static {
    for (const name of Object.keys(USUAL)) {
      /** @this {Utf8Stream} */
      const get = function () {
        return this.#settings[name];
      };
      Object.defineProperty(this.prototype, name, { get, configurable: true });
    }
  }

  get fd() {
    return this.#fd;
  }

  get file() {
    return this.#file;
  }

  get writing() {
    return this.#busy;
  }

  /** @param {string} name @returns {Function} */
  #function(name) {
    return this.#settings.functions?.[name] ?? require('fs')[name];
  }

  /** Calls a function of fs in the form that this stream uses. @param {string} name @param {unknown[]} args @param {Callback} done */
  #call(name, args, done, isSync = this.#settings.sync) {
    if (!isSync) return this.#function(name)(...args, done);
    let result;
    try {
      result = this.#function(`${name}Sync`)(...args);
    } catch (error) {
      return done(error);
    }
    return done(null, result);
  }

  #checkAlive() {
    if (this.#destroyed) throw invalidState('Utf8Stream is destroyed');
  }

  /** @param {() => void} step */
  #whenIdle(step) {
    if (this.#busy) this.#waiting.push(step);
    else step();
  }

  #becomeIdle() {
    this.#busy = false;
    for (const step of this.#waiting.splice(0)) this.#whenIdle(step);
  }

  /** @param {any} file */
  #open(file) {
    const { append, mkdir, mode, sync } = this.#settings;
    this.#file = file;
    this.#busy = true;
    /** @type {Callback} */
    const onOpened = (error, fd) => {
      const previous = this.#fd;
      if (!error) this.#fd = fd;
      if (!error && previous >= 0)
        this.#function('close')(previous, (/** @type {unknown} */ failure) => failure && this.emit('error', failure));
      if (!error) nextTick(() => this.emit('ready'));
      else if (!sync || previous >= 0) nextTick(() => this.emit('error', error));
      if (!error && previous >= 0) nextTick(() => this.#busy || this.#scheduleDrain());
      this.#becomeIdle();
      if (error && sync) throw error;
      if (!error) this.#writeIfDue();
    };
    const open = () => this.#call('open', [file, append ? 'a' : 'w', mode], onOpened);
    if (!mkdir) return open();
    return this.#call('mkdir', [require('path').dirname(`${file}`), { recursive: true }], (error) =>
      error ? onOpened(error) : open(),
    );
  }

  /** @param {any} data @returns {boolean} False if the caller should wait for 'drain'. */
  write(data) {
    this.#checkAlive();
    const { contentMode, maxLength, maxWrite, minLength } = this.#settings;
    const isText = contentMode === 'utf8';
    if (isText ? typeof data !== 'string' : !Buffer.isBuffer(data))
      throw invalidArgType('data', isText ? 'string' : 'Buffer', data);
    if (maxLength && this.#length + data.length > maxLength) {
      this.emit('drop', data);
    } else {
      if (this.#pieces.length === 0 || this.#lastPieceLength + data.length > maxWrite) {
        this.#pieces.push(isText ? '' : []);
        this.#lastPieceLength = 0;
      }
      if (isText) this.#pieces[this.#pieces.length - 1] += data;
      else this.#pieces.at(-1).push(data);
      this.#lastPieceLength += data.length;
      this.#length += data.length;
      this.#writeIfDue();
    }
    return this.#length < Math.max(minLength, USUAL.maxWrite);
  }

  #writeIfDue() {
    if (this.#busy || this.#destroyed || this.#fd < 0) return;
    const isUrgent = this.#ending || this.#flushes.length > 0;
    if (this.#pieces.length > 0 && (isUrgent || this.#length >= this.#settings.minLength)) return this.#writeNext();
    if (this.#flushes.length > 0) this.#finishFlushes();
    if (this.#ending) this.#close();
  }

  /** @returns {[bytes: Uint8Array, counted: number]} The next piece, and how much of #length it accounts for. */
  #takePiece() {
    const piece = this.#pieces.shift();
    if (typeof piece === 'string') return [Buffer.from(piece), piece.length];
    const bytes = Buffer.concat(piece);
    return [bytes, bytes.length];
  }

  #writeNext() {
    const isSync = this.#settings.sync;
    const [whole, counted] = this.#takePiece();
    let bytes = whole;
    this.#busy = true;
    /** @type {Callback} */
    const onWritten = (error, count) => {
      if (error) return this.#onWriteFailed(error, bytes, counted, attempt, isSync);
      this.emit('write', count);
      bytes = bytes.subarray(count ?? bytes.length);
      if (bytes.length > 0) return attempt();
      this.#length -= counted;
      if (this.#settings.fsync) this.#function('fsyncSync')(this.#fd);
      this.#becomeIdle();
      this.#writeIfDue();
      if (!this.#busy && !this.#ending) this.#scheduleDrain();
    };
    const attempt = () => this.#call('write', [this.#fd, bytes], onWritten, isSync);
    attempt();
  }

  /** @param {any} error @param {Uint8Array} bytes @param {number} counted @param {() => void} retry @param {boolean} isSync */
  #onWriteFailed(error, bytes, counted, retry, isSync) {
    const mayPass = error.code === 'EAGAIN' || error.code === 'EBUSY';
    if (mayPass && this.#settings.retryEAGAIN(error, bytes.length, this.#length - counted)) {
      if (!isSync) return void timers.setTimeout(retry, RETRY_MS);
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_MS);
      return retry();
    }
    // The bytes are kept for the next write to try again.
    this.#length += bytes.length - counted;
    if (this.#pieces.unshift([bytes]) === 1) this.#lastPieceLength = Infinity;
    this.#becomeIdle();
    for (const callback of this.#flushes.splice(0)) nextTick(callback, error);
    return void this.emit('error', error);
  }

  #scheduleDrain() {
    if (this.#drainScheduled || this.#destroyed) return;
    this.#drainScheduled = true;
    nextTick(() => {
      this.#drainScheduled = false;
      if (!this.#busy) this.emit('drain');
    });
  }

  #finishFlushes() {
    const callbacks = this.#flushes.splice(0);
    /** @type {Callback} */
    const finish = (error) => callbacks.forEach((callback) => callback(error?.code === 'EINVAL' ? undefined : error));
    this.#scheduleDrain();
    if (this.#settings.fsync || callbacks.every((callback) => callback === ignore)) nextTick(finish);
    else this.#function('fsync')(this.#fd, finish);
  }

  /** @param {Callback} callback Runs once what was written is on the disk. */
  flush(callback = ignore) {
    validateFunction(callback, 'cb');
    if (this.#destroyed && callback !== ignore) return callback(invalidState('Utf8Stream is destroyed'));
    this.#checkAlive();
    this.#flushes.push(callback);
    return this.#writeIfDue();
  }

  flushSync() {
    this.#checkAlive();
    if (this.#fd < 0) throw invalidState('Invalid file descriptor');
    const wasBusy = this.#busy;
    const waiting = this.#waiting.splice(0);
    const { sync } = this.#settings;
    this.#settings.sync = true;
    try {
      while (this.#pieces.length > 0) this.#writeNext();
    } finally {
      this.#settings.sync = sync;
      this.#busy = wasBusy;
      this.#waiting.push(...waiting);
    }
    this.#call('fsync', [this.#fd], ignore, true);
  }

  /** @param {unknown} [file] */
  reopen(file) {
    this.#checkAlive();
    if (!file && !this.#file) throw invalidState('Unable to reopen a file descriptor, you must pass a file');
    const path = (this.#file = file ? toPath(file, 'file') : this.#file);
    this.#whenIdle(() => this.#destroyed || this.#open(path));
  }

  end() {
    this.#checkAlive();
    this.#ending = true;
    this.#writeIfDue();
  }

  #close() {
    this.#destroyed = true;
    timers.clearInterval(this.#timer);
    /** @type {Callback} */
    const onClosed = (error) => {
      if (error) return void this.emit('error', error);
      if (this.#ending && this.#pieces.length === 0) this.emit('finish');
      return void this.emit('close');
    };
    this.#whenIdle(() => {
      if (this.#flushes.length > 0) this.#finishFlushes();
      if (this.#fd < 0 || this.#fd === 1 || this.#fd === 2) return nextTick(onClosed);
      const close = () => this.#function('close')(this.#fd, onClosed);
      return this.#settings.fsync ? close() : this.#function('fsync')(this.#fd, close);
    });
  }

  destroy() {
    if (!this.#destroyed) this.#close();
  }

  [Symbol.dispose]() {
    this.destroy();
  }
}

function ignore() {}

module.exports = { Utf8Stream };
