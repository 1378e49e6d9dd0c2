// Groups of channels that report the stages of one operation.
'use strict';
const { Channel, channel } = require('diagnostics_channel');
const { invalidArgType } = require('../../runtime/errors.js');
const { validateFunction } = require('../../runtime/validate.js');
const { apply } = Reflect;

/** @typedef {{ result?: unknown, error?: unknown }} Context */

class ChannelGroup {
  /** @type {[stage: string, channel: any][]} */
  #stages;

  /** @param {any} source A name, or a channel for each stage. @param {string[]} stages @param {string} kind */
  constructor(source, stages, kind) {
    if (typeof source !== 'string' && (typeof source !== 'object' || source === null)) {
      throw invalidArgType('nameOrChannels', `string|object|${kind}`, source);
    }
    this.#stages = stages.map((stage) => {
      const value = typeof source === 'string' ? channel(`tracing:${source}:${stage}`) : source[stage];
      if (!(value instanceof Channel)) throw invalidArgType(`nameOrChannels.${stage}`, 'Channel', value);
      Object.defineProperty(this, stage, { value });
      return [stage, value];
    });
  }

  get hasSubscribers() {
    return this.#stages.some(([, each]) => each.hasSubscribers);
  }

  /** @param {Record<string, Function>} handlers */
  subscribe(handlers) {
    for (const [stage, each] of this.#stages) if (handlers[stage]) each.subscribe(handlers[stage]);
  }

  /** @param {Record<string, Function>} handlers */
  unsubscribe(handlers) {
    return !this.#stages.map(([stage, each]) => !handlers[stage] || each.unsubscribe(handlers[stage])).includes(false);
  }
}

/** @param {any} start @param {any} end @param {Context} context @param {() => unknown} action */
function between(start, end, context, action) {
  return start.runStores(context, () => {
    try {
      return action();
    } finally {
      end.publish(context);
    }
  });
}

class BoundedChannel extends ChannelGroup {
  /** @param {unknown} source */
  constructor(source) {
    super(source, ['start', 'end'], 'BoundedChannel');
  }

  /** @this {any} @param {Context} context @param {Function} action @param {unknown} [self] @param {unknown[]} args */
  run(context, action, self, ...args) {
    return between(this.start, this.end, context ?? {}, () => apply(action, self, args));
  }

  /** @this {any} @param {Context} context */
  withScope(context = {}) {
    let scope = this.start.withStoreScope(context);
    return {
      [Symbol.dispose]: () => {
        if (scope) this.end.publish(context);
        scope?.[Symbol.dispose]();
        scope = undefined;
      },
    };
  }
}

/** @param {any} group @param {Context} context @param {unknown} error */
function publishError(group, context, error) {
  context.error = error;
  group.error.publish(context);
}

/** @param {any} group @param {Context} context @param {() => unknown} action */
function traced(group, context, action) {
  return between(group.start, group.end, context, () => {
    try {
      return action();
    } catch (error) {
      publishError(group, context, error);
      throw error;
    }
  });
}

class TracingChannel extends ChannelGroup {
  /** @param {unknown} source */
  constructor(source) {
    super(source, ['start', 'end', 'asyncStart', 'asyncEnd', 'error'], 'TracingChannel');
  }

  /** @param {Function} action @param {Context} context @param {unknown} [self] @param {unknown[]} args */
  traceSync(action, context = {}, self = undefined, ...args) {
    if (!this.hasSubscribers) return apply(action, self, args);
    return traced(this, context, () => (context.result = apply(action, self, args)));
  }

  /** @this {any} @param {Function} action @param {Context} context @param {unknown} [self] @param {unknown[]} args */
  tracePromise(action, context = {}, self = undefined, ...args) {
    if (!this.hasSubscribers) return apply(action, self, args);
    const reportSettled = () => between(this.asyncStart, this.asyncEnd, context, () => {});
    return traced(this, context, () => {
      const promise = apply(action, self, args);
      if (typeof promise?.then !== 'function') return (context.result = promise);
      return promise.then(
        (/** @type {unknown} */ result) => {
          context.result = result;
          reportSettled();
          return result;
        },
        (/** @type {unknown} */ error) => {
          publishError(this, context, error);
          reportSettled();
          throw error;
        },
      );
    });
  }

  /** @param {Function} action @param {Context} context @param {unknown} [self] @param {any[]} args */
  traceCallback(action, position = -1, context = {}, self = undefined, ...args) {
    if (!this.hasSubscribers) return apply(action, self, args);
    const callback = args.at(position);
    validateFunction(callback, 'callback');
    /** @type {any} */
    const group = this;
    /** @this {unknown} @param {unknown[]} outcome */
    function tracedCallback(...outcome) {
      if (outcome[0]) publishError(group, context, outcome[0]);
      else context.result = outcome[1];
      return between(group.asyncStart, group.asyncEnd, context, () => apply(callback, this, outcome));
    }
    return traced(this, context, () => apply(action, self, args.with(position, tracedCallback)));
  }
}

module.exports = {
  BoundedChannel,
  boundedChannel: (/** @type {unknown} */ source) => new BoundedChannel(source),
  tracingChannel: (/** @type {unknown} */ source) => new TracingChannel(source),
};
