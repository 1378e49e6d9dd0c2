// The streams. Packages inherit from them with `call`, so they are no classes.
'use strict';
const { Transform, finished } = require('stream');
const { nextTick } = require('../../runtime/dispatch.js');
const { errors } = require('../buffer/checks.js');
const { allocateUnpooled, bufferOver } = require('../buffer/create.js');
const { constants } = require('./constants.js');
const { checkedLevel, checkedStrategy, numberIn, openCodec, readOptions } = require('./options.js');
const { Outcome, failureOfWhole, roomForWhole, trailingJunk } = require('./outcome.js');
const native = binding('zlib');
const { CODEC_LEVEL, CODEC_STRATEGY } = native.constants;

// What one pool job reads and writes at most: enough to pay for the trip, and all that a slow reader leaves in memory.
const JOB_INPUT = 128 * 1024;
const JOB_OUTPUT = 512 * 1024;

/** An empty chunk for each flush mode, which takes its turn among the writes. */
const FLUSH_REQUESTS = Array.from({ length: constants.Z_BLOCK + 1 }, () => bufferOver());

/** Moves chunks through a codec, and into its stream. */
class Handle {
  /** @type {(() => void) | undefined} Set while output waits for the reader. */
  resume;
  /** @type {[level: number, strategy: number] | undefined} For the next run. */
  tuning;
  isUnused = true;

  /** @param {any} stream @param {import('./options.js').Settings} settings */
  constructor(stream, settings) {
    this.stream = stream;
    this.settings = settings;
    this.codec = openCodec(settings, true);
  }

  close() {
    native.close(this.codec);
  }

  /** @param {Uint8Array} input @param {number} flush @param {number} limit @param {Function} [callback] */
  run(input, flush, limit, callback) {
    if (this.tuning) {
      native.set(this.codec, CODEC_LEVEL, this.tuning[0]);
      native.set(this.codec, CODEC_STRATEGY, this.tuning[1]);
      this.tuning = undefined;
    }
    return native.run(this.codec, input, flush, limit, callback);
  }

  /** @param {Uint8Array} chunk @param {number} flush @param {(error?: unknown) => void} done */
  process(chunk, flush, done) {
    const { stream } = this;
    const isLastPart = chunk.length <= JOB_INPUT;
    const part = isLastPart ? chunk : chunk.subarray(0, JOB_INPUT);
    this.run(part, isLastPart ? flush : 0, JOB_OUTPUT, (/** @type {unknown} */ error, /** @type {any} */ result) => {
      if (stream.destroyed) return done();
      if (error) return done(error);
      const { error: failure, ended, hasMore, output, read } = new Outcome(result);
      const isJunk = ended && read < part.length;
      const goesOn = !failure && !isJunk && (hasMore || !isLastPart);
      stream.bytesWritten += read;
      this.deliver(output, 0, goesOn, () => {
        if (stream.destroyed) return done();
        if (goesOn) return this.process(chunk.subarray(read), flush, done);
        if (failure || (isJunk && this.settings.rejectGarbageAfterEnd)) return done(failure ?? trailingJunk());
        if (isJunk) stream.push(null);
        done();
      });
    });
  }

  /**
   * Pushes the output in chunks, as fast as the reader takes them.
   * @param {Uint8Array} output @param {number} offset @param {boolean} moreFollows @param {() => void} next
   */
  deliver(output, offset, moreFollows, next) {
    const { stream } = this;
    const size = stream._chunkSize;
    while (offset < output.length && !stream.destroyed) {
      const wanted = stream.push(output.length <= size ? output : output.subarray(offset, offset + size));
      offset += size;
      if (!wanted && (moreFollows || offset < output.length)) {
        this.resume = () => this.deliver(output, offset, moreFollows, next);
        return;
      }
    }
    next();
  }

  /**
   * Undocumented, and pngjs calls it.
   * @type {(flush: number, input: Uint8Array, at: number, length: number, out: Uint8Array, outAt: number, room: number) => void}
   */
  writeSync(flush, input, at, length, out, outAt, room) {
    const { error, output, read } = new Outcome(this.run(input.subarray(at, at + length), flush, room));
    if (error) throw error;
    out.set(output, outAt);
    this.stream._writeState = [room - output.length, length - read];
  }
}

/** @this {any} @param {any} options @param {number} mode */
function ZlibBase(options, mode) {
  const settings = readOptions(mode, options);
  Transform.call(this, { autoDestroy: true, ...options, encoding: null, objectMode: false, writableObjectMode: false });
  this.bytesWritten = 0;
  this._handle = new Handle(this, settings);
  this._chunkSize = settings.chunkSize;
  this._outOffset = 0;
  this._defaultFlushFlag = settings.flush;
  this._finishFlushFlag = settings.finishFlush;
  this._defaultFullFlushFlag = settings.family.fullFlush;
  this._maxOutputLength = settings.maxOutputLength;
}

/** @param {any} stream @returns {Handle} */
function openHandleOf(stream) {
  if (!stream._handle) throw errors().invalidState('zlib binding closed');
  return stream._handle;
}

/** @type {Record<string, any> & ThisType<any>} */
const baseMethods = {
  get _closed() {
    return !this._handle;
  },

  /** Where `writeSync`'s callers expect to find room. */
  get _outBuffer() {
    return allocateUnpooled(this._chunkSize);
  },

  reset() {
    native.reset(openHandleOf(this).codec);
  },

  /** @param {any} [kind] @param {any} [callback] */
  flush(kind, callback) {
    if (typeof kind === 'function') [kind, callback] = [undefined, kind];
    const lastFlush = this._handle?.settings.family.lastFlush ?? constants.Z_BLOCK;
    const request = FLUSH_REQUESTS[numberIn(kind, 'kind', 0, lastFlush, this._defaultFullFlushFlag)];
    if (!this.writableEnded) this.write(request, '', callback);
    else if (callback && this.writableFinished) nextTick(callback);
    else if (callback) this.once('end', callback);
  },

  /** @param {Function} [callback] */
  close(callback) {
    if (callback) finished(this, callback);
    this.destroy();
  },

  /** @param {Uint8Array} chunk @param {string} _encoding @param {Function} callback */
  _transform(chunk, _encoding, callback) {
    // Often end() brings the only chunk. A tick later that is known, and the codec then has a quicker way.
    if (this._handle?.isUnused) {
      this._handle.isUnused = false;
      return nextTick(() => baseMethods._transform.call(this, chunk, _encoding, callback));
    }
    const requested = chunk.length === 0 ? FLUSH_REQUESTS.indexOf(chunk) : -1;
    const isLast = this.writableEnded && this.writableLength === chunk.length;
    this._processChunk(chunk, isLast ? this._finishFlushFlag : requested < 0 ? this._defaultFlushFlag : requested, callback);
  },

  /** With this, 'finish' does not wait for the reader to take the last output. @param {Function} callback */
  _final(callback) {
    callback();
  },

  /** @param {Function} callback */
  _flush(callback) {
    this._transform(bufferOver(), '', callback);
  },

  /** @param {number} size */
  _read(size) {
    const resume = this._handle?.resume;
    if (!resume) return Transform.prototype._read.call(this, size);
    this._handle.resume = undefined;
    resume();
  },

  /** @param {unknown} error @param {Function} callback */
  _destroy(error, callback) {
    this._handle?.close();
    this._handle = null;
    callback(error);
  },

  /**
   * Undocumented, and packages call it without a callback.
   * @param {Uint8Array} chunk @param {number} flush @param {() => void} [callback]
   */
  _processChunk(chunk, flush, callback) {
    if (typeof callback === 'function') return this._handle ? this._handle.process(chunk, flush, callback) : nextTick(callback);
    const handle = openHandleOf(this);
    const outcome = new Outcome(handle.run(chunk, flush, roomForWhole(handle.settings)));
    this.bytesWritten += outcome.read;
    const failure = failureOfWhole(outcome, chunk, handle.settings);
    if (failure) throw failure;
    return outcome.output;
  },
};

/** @this {any} @param {any} options @param {number} mode */
function Zlib(options, mode) {
  ZlibBase.call(this, options, mode);
  this._level = checkedLevel(options?.level, 'options.level');
  this._strategy = checkedStrategy(options?.strategy, 'options.strategy');
}

/** @this {any} @param {number} level @param {number} strategy @param {Function} [callback] */
Zlib.prototype.params = function params(level, strategy, callback) {
  const tuning = [checkedLevel(level, 'level'), checkedStrategy(strategy, 'strategy')];
  if (tuning[0] === this._level && tuning[1] === this._strategy) return void (callback && nextTick(callback));
  this.flush(constants.Z_SYNC_FLUSH, () => {
    if (!this._handle) return;
    [this._level, this._strategy] = this._handle.tuning = tuning;
    callback?.();
  });
};

/** @param {Function} child @param {Function} parent */
function inherit(child, parent) {
  Object.setPrototypeOf(child.prototype, parent.prototype);
  Object.setPrototypeOf(child, parent);
}

Object.defineProperties(ZlibBase.prototype, Object.getOwnPropertyDescriptors(baseMethods));
inherit(ZlibBase, Transform);
inherit(Zlib, ZlibBase);

/** @param {string} name @param {number} mode @returns {any} A constructor that also works without `new`. */
function defineStream(name, mode) {
  const Parent = mode <= constants.UNZIP ? Zlib : ZlibBase;
  /** @this {unknown} @param {unknown} options @returns {any} */
  function Stream(options) {
    return this instanceof Stream ? Parent.call(this, options, mode) : Reflect.construct(Stream, [options]);
  }
  inherit(Stream, Parent);
  return Object.defineProperty(Stream, 'name', { value: name });
}

module.exports = { defineStream };
