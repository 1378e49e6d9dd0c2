// An emitter whose listeners run in the async context where it was made.
'use strict';
const { AsyncResource } = require('async_hooks');
const EventEmitter = require('events');
const { validateString } = require('../../runtime/validate.js');

class EventEmitterReferencingAsyncResource extends AsyncResource {
  #emitter;

  /** @param {object} emitter @param {string} type @param {object} [options] */
  constructor(emitter, type, options) {
    super(type, options);
    this.#emitter = emitter;
  }

  get eventEmitter() {
    return this.#emitter;
  }
}

class EventEmitterAsyncResource extends EventEmitter {
  #resource;

  /** @param {any} [options] Or the resource's name. */
  constructor(options = undefined) {
    if (typeof options === 'string') options = { name: options };
    if (new.target === EventEmitterAsyncResource) validateString(options?.name, 'options.name');
    super(options);
    this.#resource = new EventEmitterReferencingAsyncResource(this, options?.name || new.target.name, options);
  }

  /** @param {unknown[]} args */
  emit(...args) {
    return this.#resource.runInAsyncScope(super.emit, this, ...args);
  }
  emitDestroy() {
    this.#resource.emitDestroy();
  }
  get asyncId() {
    return this.#resource.asyncId();
  }
  get triggerAsyncId() {
    return this.#resource.triggerAsyncId();
  }
  get asyncResource() {
    return this.#resource;
  }
}

module.exports = EventEmitterAsyncResource;
