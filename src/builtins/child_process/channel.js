// The JS half of channel.c. It gives a ChildProcess, or the child's own `process`, send(), disconnect() and their events.
'use strict';
const { nextTick } = require('../../runtime/dispatch.js');
const native = binding('channel');
const { CHANNEL_MESSAGE, CHANNEL_DRAINED } = native.constants;

const errors = () => require('../../runtime/errors.js');

/** Past this, send() asks its caller to wait. */
const MOST_QUEUED = 128 * 1024;
const SENDABLE = ['string', 'object', 'number', 'boolean'];

/** @param {any} message Such messages are the runtime's own, and are kept from the program. */
const isInternal = (message) => typeof message?.cmd === 'string' && message.cmd.length > 5 && message.cmd.startsWith('NODE_');

/** What programs see as `channel`. */
class Channel {
  #target;
  #native;
  #isBinary;
  #onClosed;
  /** @type {((status: number) => void)[] | undefined} Set while messages are queued. */
  #drainWaiters;
  /** @type {unknown[][]} Messages that came before anyone listened. */
  #unheard = [];
  /** @type {any} */
  #handles;
  #isChosen = false;
  #references = 0;
  #exiting = false;

  /** @param {any} target @param {number} fd @param {string} serialization @param {() => void} onClosed */
  constructor(target, fd, serialization, onClosed) {
    this.fd = fd;
    this.#target = target;
    this.#isBinary = serialization === 'advanced';
    this.#onClosed = onClosed;
    this.#native = native.open(fd, this.#isBinary, (/** @type {number} */ event, /** @type {any} */ detail) => {
      if (event === CHANNEL_MESSAGE)
        this.#receive(this.#isBinary ? require('v8').deserialize(require('buffer').Buffer.from(detail)) : detail);
      else if (event === CHANNEL_DRAINED) this.#onDrained(detail);
      else this.#close();
    });
    target.on('newListener', (/** @type {unknown} */ name) => {
      if (name === 'message' && this.#unheard.length > 0) nextTick(() => this.#deliverUnheard());
    });
    Object.assign(target, {
      channel: this,
      connected: true,
      send: this.#send.bind(this),
      disconnect: this.#disconnect.bind(this),
    });
  }

  ref() {
    this.#isChosen = true;
    native.setReferenced(this.#native, true);
  }

  unref() {
    this.#isChosen = true;
    native.setReferenced(this.#native, false);
  }

  // execa calls these two.
  refCounted() {
    this.#count(1);
  }

  unrefCounted() {
    this.#count(-1);
  }

  /** @param {number} change */
  #count(change) {
    this.#references += change;
    if (!this.#isChosen && this.#native) native.setReferenced(this.#native, this.#references > 0);
  }

  /** A child's channel keeps it alive only while it listens. What it has sent arrives even if it exits at once. */
  serveAsChild() {
    const process = this.#target;
    const isOurs = (/** @type {unknown} */ name) => name === 'message' || name === 'disconnect';
    this.#count(process.listenerCount('message') + process.listenerCount('disconnect'));
    process.on('newListener', (/** @type {unknown} */ name) => isOurs(name) && this.#count(1));
    process.on('removeListener', (/** @type {unknown} */ name) => isOurs(name) && this.#count(-1));
    process.on('exit', () => {
      this.#exiting = true;
      if (this.#drainWaiters) native.finishSending(this.#native);
    });
  }

  #handlePassing() {
    /** @param {unknown} message */
    const notify = (message) => this.#target.connected && this.#write(message);
    return (this.#handles ??= new (require('./handles.js').HandlePassing)(notify));
  }

  /** @param {any} message */
  #receive(message) {
    if (!isInternal(message)) return this.#deliver(message, undefined);
    if (message.cmd !== 'NODE_HANDLE') return this.#handles?.hear(message) || this.#target.emit('internalMessage', message);
    return this.#handlePassing().unpack(message, native.nextDescriptor(this.#native), (/** @type {unknown} */ handle) =>
      isInternal(message.msg) ? this.#target.emit('internalMessage', message.msg, handle) : this.#deliver(message.msg, handle),
    );
  }

  /** @param {unknown} message @param {unknown} handle */
  #deliver(message, handle) {
    if (this.#unheard.length > 0 || !this.#target.emit('message', message, handle)) this.#unheard.push([message, handle]);
  }

  #deliverUnheard() {
    for (const [message, handle] of this.#unheard.splice(0)) this.#deliver(message, handle);
  }

  /** @param {unknown} message @param {number} [fd] @returns {number} As the binding does. */
  #write(message, fd) {
    const queued = native.send(this.#native, this.#isBinary ? require('v8').serialize(message) : JSON.stringify(message), fd);
    if (queued > 0) this.#drainWaiters ??= [];
    if (queued > 0 && this.#exiting) native.finishSending(this.#native);
    return queued;
  }

  /** @param {unknown} message @param {any} [handle] @param {any} [options] @param {any} [callback] */
  #send(message, handle, options, callback) {
    if (typeof handle === 'function') [handle, options, callback] = [undefined, undefined, handle];
    else if (typeof options === 'function') [options, callback] = [undefined, options];
    else if (options !== undefined) require('../../runtime/validate.js').validateObject(options, 'options');
    /** @param {Error | null} error */
    const report = (error) => (typeof callback === 'function' ? callback(error) : error && this.#target.emit('error', error));
    if (!this.#target.connected) {
      nextTick(report, errors().codedError(Error, 'ERR_IPC_CHANNEL_CLOSED', 'Channel closed'));
      return false;
    }
    if (message === undefined) throw errors().missingArgs('message');
    if (!SENDABLE.includes(typeof message)) throw errors().invalidArgType('message', SENDABLE, message);

    const queued = handle
      ? this.#handlePassing().send(message, handle, options?.keepOpen, this.#write.bind(this))
      : this.#write(message);
    if (callback || queued < 0) {
      const onSent = (/** @type {number} */ status) => report(status < 0 ? errors().syscallError(status, 'write') : null);
      if (queued > 0) this.#drainWaiters?.push(onSent);
      else nextTick(onSent, queued);
    }
    return queued >= 0 && queued < MOST_QUEUED;
  }

  /** @param {number} status */
  #onDrained(status) {
    const waiters = this.#drainWaiters ?? [];
    this.#drainWaiters = undefined;
    for (const waiter of waiters) nextTick(waiter, status);
    if (!this.#target.connected) this.#close();
  }

  #disconnect() {
    if (!this.#target.connected) {
      return void this.#target.emit(
        'error',
        errors().codedError(Error, 'ERR_IPC_DISCONNECTED', 'IPC channel is already disconnected'),
      );
    }
    this.#target.connected = false;
    return this.#drainWaiters ? undefined : this.#close();
  }

  #close() {
    if (!this.#native) return;
    native.close(this.#native);
    this.#native = undefined;
    Object.assign(this.#target, { connected: false, channel: null });
    this.#onDrained(-require('os').constants.errno.EPIPE);
    this.#handles?.forgetAll();
    nextTick(() => {
      this.#target.emit('disconnect');
      this.#onClosed();
    });
  }
}

/** @param {any} target @param {number} fd @param {string} serialization @param {() => void} onClosed */
const attachChannel = (target, fd, serialization, onClosed) => new Channel(target, fd, serialization, onClosed);

/** @param {any} process Of a child that was started with a channel. */
function connectToParent(process) {
  const { NODE_CHANNEL_FD: fd, NODE_CHANNEL_SERIALIZATION_MODE: serialization } = process.env;
  delete process.env.NODE_CHANNEL_FD;
  delete process.env.NODE_CHANNEL_SERIALIZATION_MODE;
  attachChannel(process, Number(fd), serialization, () => {}).serveAsChild();
}

module.exports = { attachChannel, connectToParent };
