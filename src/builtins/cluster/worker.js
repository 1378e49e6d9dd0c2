// cluster.Worker. The primary and the workers each add their own kill() and disconnect().
'use strict';
const EventEmitter = require('events');

/** @this {any} @param {any} [options] @returns {any} */
function Worker(options) {
  if (!(this instanceof Worker)) return Reflect.construct(Worker, [options]);
  const worker = /** @type {any} */ (this);
  EventEmitter.call(worker);
  Object.assign(worker, { exitedAfterDisconnect: undefined, state: options?.state || 'none', id: options?.id | 0 });
  if (!options?.process) return undefined;
  worker.process = options.process;
  for (const event of ['error', 'message'])
    worker.process.on(event, (/** @type {unknown[]} */ ...args) => worker.emit(event, ...args));
}
Object.setPrototypeOf(Worker, EventEmitter);
Object.setPrototypeOf(Worker.prototype, EventEmitter.prototype);

Object.assign(Worker.prototype, {
  /** @this {any} @param {unknown[]} args */
  send(...args) {
    return this.process.send(...args);
  },

  /** @this {any} @param {unknown} [signal] */
  kill(signal) {
    this.destroy(signal);
  },

  /** @this {any} */
  isDead() {
    return (this.process.exitCode ?? this.process.signalCode ?? null) !== null;
  },

  /** @this {any} */
  isConnected() {
    return this.process.connected;
  },
});

module.exports = { Worker };
