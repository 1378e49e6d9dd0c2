// Domains, on the async context: it carries the stack of entered domains to whatever they start.
'use strict';
const { AsyncLocalStorage } = require('async_hooks');
const EventEmitter = require('events');
const process = require('process');

const entered = new AsyncLocalStorage({ defaultValue: [] });
/** @returns {Domain[]} */
const stack = () => entered.getStore();
const active = () => stack().at(-1) ?? null;

/** @param {object} target @param {unknown} value */
const setDomain = (target, value) =>
  Reflect.defineProperty(target, 'domain', { value, writable: true, configurable: true, enumerable: false });

/** @param {unknown} error @param {Domain} domain @param {object} notes */
function annotate(error, domain, notes) {
  if (Object(error) === error && setDomain(/** @type {object} */ (error), domain))
    Object.assign(/** @type {object} */ (error), notes);
  return error;
}

class Domain extends EventEmitter {
  /** @type {any[]} */
  members = [];

  enter() {
    entered.enterWith([...stack(), this]);
  }

  exit() {
    const at = stack().lastIndexOf(this);
    if (at >= 0) entered.enterWith(stack().slice(0, at));
  }

  /** @param {Function} action @param {unknown[]} args */
  run(action, ...args) {
    return this.bind(action).apply(this, args);
  }

  /** @param {Function} callback */
  bind(callback) {
    const domain = this;
    /** If it throws, the domain stays entered, and so gets the error. @this {unknown} @param {unknown[]} args */
    function runBound(...args) {
      domain.enter();
      const result = Reflect.apply(callback, this, args);
      domain.exit();
      return result;
    }
    setDomain(runBound, this);
    return runBound;
  }

  /** @param {Function} callback */
  intercept(callback) {
    const [domain, bound] = [this, this.bind(callback)];
    /** @this {unknown} @param {unknown} error @param {unknown[]} args */
    return function runIntercepted(error, ...args) {
      if (!(error instanceof Error)) return bound.apply(this, args);
      return void domain.emit('error', annotate(error, domain, { domainBound: callback, domainThrown: false }));
    };
  }

  /** @param {any} member */
  add(member) {
    if (member.domain === this) return;
    member.domain?.remove(member);
    // A domain inside itself would pass an error round for ever.
    for (let outer = this.domain; outer; outer = outer.domain) if (outer === member) return;
    setDomain(member, this);
    this.members.push(member);
  }

  /** @param {any} member */
  remove(member) {
    member.domain = null;
    this.members = this.members.filter((other) => other !== member);
  }
}

/** A handler runs in the domains outside its own. @param {Domain} domain */
function outside(domain) {
  return stack().slice(0, stack().findLastIndex((other) => other !== domain) + 1);
}

const { init, prototype } = EventEmitter;
const { emit } = prototype;

/** @this {any} @param {unknown} options */
EventEmitter.init = function (options) {
  setDomain(this, this instanceof Domain ? null : active());
  return init.call(this, options);
};

/** @this {any} @param {unknown} name @param {unknown[]} args */
prototype.emit = function (name, ...args) {
  const { domain } = this;
  const isError = name === 'error';
  if (!domain || this === process || (isError && this.listenerCount(name) > 0)) return emit.call(this, name, ...args);
  if (!isError) return domain.bind(emit).call(this, name, ...args);
  const error = args[0] || require('../../runtime/errors.js').codedError(Error, 'ERR_UNHANDLED_ERROR', 'Unhandled error.');
  const before = stack();
  entered.enterWith(outside(domain));
  domain.emit('error', annotate(error, domain, { domainEmitter: this, domainThrown: false }));
  entered.enterWith(before);
  return false;
};
EventEmitter.usingDomains = true;

const offerToProgram = process._fatalException;

/** @param {unknown} error @param {boolean} [fromPromise] @returns {boolean} */
process._fatalException = function offerToDomains(error, fromPromise) {
  const domain = active();
  if (!domain) return offerToProgram(error, fromPromise);
  entered.enterWith(outside(domain));
  if (domain.listenerCount('error') === 0) return offerToDomains(error, fromPromise);
  const isOutermost = stack().length === 0;
  try {
    return domain.emit('error', annotate(error, domain, { domainThrown: true }));
  } catch (second) {
    if (isOutermost) throw second;
    return offerToDomains(second, fromPromise);
  }
};

const create = () => new Domain();
Object.defineProperty(process, 'domain', { get: active, set() {}, configurable: true, enumerable: true });

module.exports = {
  Domain,
  create,
  createDomain: create,
  get active() {
    return active();
  },
  get _stack() {
    return stack();
  },
};
