// Mock functions, methods and properties.
'use strict';
const { invalidArgType, invalidArgValue, notImplemented } = require('../../runtime/errors.js');
const { validateBoolean, validateFunction, validateInteger, validateObject } = require('../../runtime/validate.js');

class MockFunctionContext {
  /** @type {object[]} */
  #calls = [];
  /** @type {Map<number, Function>} By the number of the call. */
  #once = new Map();
  #implementation;
  #original;
  #times;
  #undo;

  /** @param {Function} original @param {Function} implementation @param {number} times @param {() => void} [undo] */
  constructor(original, implementation, times, undo) {
    this.#original = original;
    this.#implementation = implementation;
    this.#times = times;
    this.#undo = undo;
  }

  /** @param {MockFunctionContext} mock @returns {any} The function that it stands behind. */
  static functionOf(mock) {
    return new Proxy(mock.#original, {
      apply: (_, receiver, args) => mock.#call(args, receiver, undefined, (run) => Reflect.apply(run, receiver, args)),
      construct: (target, args, newTarget) =>
        mock.#call(args, undefined, target, (run) => Reflect.construct(run, args, newTarget)),
      get: (target, key, receiver) => (key === 'mock' ? mock : Reflect.get(target, key, receiver)),
    });
  }

  /** @param {unknown[]} args @param {unknown} receiver @param {unknown} target @param {(run: Function) => any} invoke */
  #call(args, receiver, target, invoke) {
    const number = this.#calls.length;
    const run = this.#once.get(number) ?? this.#implementation;
    this.#once.delete(number);
    if (number + 1 === this.#times) this.restore();
    let result, error;
    try {
      return (result = invoke(run));
    } catch (thrown) {
      throw (error = thrown);
    } finally {
      this.#calls.push({
        __proto__: null,
        arguments: args,
        error,
        result,
        stack: new Error(),
        target,
        this: target ? result : receiver,
      });
    }
  }

  get calls() {
    return [...this.#calls];
  }
  callCount() {
    return this.#calls.length;
  }
  resetCalls() {
    this.#calls = [];
  }

  /** @param {Function} implementation */
  mockImplementation(implementation) {
    validateFunction(implementation, 'implementation');
    this.#implementation = implementation;
  }
  /** @param {Function} implementation */
  mockImplementationOnce(implementation, onCall = this.#calls.length) {
    validateFunction(implementation, 'implementation');
    validateInteger(onCall, 'onCall', this.#calls.length);
    this.#once.set(onCall, implementation);
  }
  /** @param {unknown} value */
  mockReturnValue(value) {
    this.#implementation = () => value;
  }
  /** @param {unknown} value */
  mockResolvedValue(value) {
    this.#implementation = () => Promise.resolve(value);
  }
  /** @param {unknown} reason */
  mockRejectedValue(reason) {
    this.#implementation = () => Promise.reject(reason);
  }
  /** @param {unknown} error */
  mockThrownValue(error) {
    this.#implementation = () => {
      throw error;
    };
  }

  restore() {
    if (this.#undo) this.#undo();
    else this.#implementation = this.#original;
  }
}

class MockPropertyContext {
  /** @type {object[]} */
  #accesses = [];
  /** @type {Map<number, unknown>} */
  #once = new Map();
  #value;
  #undo;

  /** @param {object} object @param {PropertyKey} name @param {unknown} value */
  constructor(object, name, value) {
    const descriptor = Object.getOwnPropertyDescriptor(object, name);
    if (!descriptor) throw invalidArgValue('propertyName', name, 'is not a property of the object');
    this.#value = value;
    this.#undo = () => Object.defineProperty(object, name, descriptor);
    Object.defineProperty(object, name, {
      get: () => this.#access('get', this.#value),
      set: (given) => {
        if (descriptor.writable === false) throw invalidArgValue('propertyName', name, 'cannot be set');
        this.mockImplementation(given);
      },
    });
  }

  /** @param {string} type @param {unknown} usual */
  #access(type, usual) {
    const number = this.#accesses.length;
    const value = this.#once.has(number) ? this.#once.get(number) : usual;
    this.#once.delete(number);
    this.#accesses.push({ __proto__: null, type, value, stack: new Error() });
    return value;
  }

  get accesses() {
    return [...this.#accesses];
  }
  accessCount() {
    return this.#accesses.length;
  }
  resetAccesses() {
    this.#accesses = [];
  }
  /** @param {unknown} value */
  mockImplementation(value) {
    this.#value = this.#access('set', value);
  }
  /** @param {unknown} value */
  mockImplementationOnce(value, onAccess = this.#accesses.length) {
    validateInteger(onAccess, 'onAccess', this.#accesses.length);
    this.#once.set(onAccess, value);
  }
  restore() {
    this.#undo();
  }
}

/** @param {any} value */
const isOptions = (value) => value !== null && typeof value === 'object';

/** @param {any} options */
function timesOf(options) {
  validateObject(options, 'options');
  const { times = Infinity } = options;
  if (times !== Infinity) validateInteger(times, 'options.times', 1);
  return times;
}

/** @param {any} object @param {PropertyKey} name @returns {PropertyDescriptor | undefined} */
function findDescriptor(object, name) {
  return object === null
    ? undefined
    : (Object.getOwnPropertyDescriptor(object, name) ?? findDescriptor(Object.getPrototypeOf(object), name));
}

/** @param {any} object @param {any} name @param {string} what */
function checkMember(object, name, what) {
  if (typeof name !== 'string' && typeof name !== 'symbol') throw invalidArgType(what, 'string|symbol', name);
  if (typeof object !== 'function') validateObject(object, 'object');
}

class MockTracker {
  /** @type {{ restore(): void }[]} */
  #mocks = [];
  /** @type {import('./mock-timers.js').MockTimers | undefined} */
  #timers;

  get timers() {
    return (this.#timers ??= new (require('./mock-timers.js').MockTimers)());
  }

  /** @param {any} [original] @param {any} [implementation] @param {any} [options] @returns {any} */
  fn(original = function () {}, implementation = original, options = {}) {
    if (isOptions(original)) return this.fn(undefined, undefined, original);
    if (isOptions(implementation)) return this.fn(original, original, implementation);
    validateFunction(original, 'original');
    validateFunction(implementation, 'implementation');
    const mock = new MockFunctionContext(original, implementation, timesOf(options));
    this.#mocks.push(mock);
    return MockFunctionContext.functionOf(mock);
  }

  /** @param {any} object @param {PropertyKey} name @param {any} [implementation] @param {any} [options] @returns {any} */
  method(object, name, implementation, options = {}) {
    if (isOptions(implementation)) return this.method(object, name, undefined, implementation);
    checkMember(object, name, 'methodName');
    if (implementation !== undefined) validateFunction(implementation, 'implementation');
    const times = timesOf(options);
    const { getter = false, setter = false } = options;
    validateBoolean(getter, 'options.getter');
    validateBoolean(setter, 'options.setter');
    if (getter && setter) throw invalidArgValue('options.setter', setter, "cannot be used with 'options.getter'");
    const part = getter ? 'get' : setter ? 'set' : 'value';
    // Reading it turns a builtin's lazy property into a plain one.
    if (part === 'value') Reflect.get(object, name);
    const descriptor = findDescriptor(object, name);
    const original = descriptor?.[part];
    if (!descriptor || typeof original !== 'function') throw invalidArgValue('methodName', original, 'must be a method');
    const undo = Object.hasOwn(object, name)
      ? () => Object.defineProperty(object, name, descriptor)
      : () => delete object[name];
    const mock = new MockFunctionContext(original, implementation ?? original, times, undo);
    const replacement = MockFunctionContext.functionOf(mock);
    Object.defineProperty(object, name, {
      ...descriptor,
      configurable: descriptor.configurable || !Object.hasOwn(object, name),
      [part]: replacement,
    });
    this.#mocks.push(mock);
    return replacement;
  }

  /** @param {'getter' | 'setter'} kind @param {any[]} args */
  #accessor(kind, [object, name, implementation, options = {}]) {
    if (isOptions(implementation)) [implementation, options] = [undefined, implementation];
    validateObject(options, 'options');
    if (options[kind] === false) throw invalidArgValue(`options.${kind}`, false, 'cannot be false');
    return this.method(object, name, implementation, { [kind]: true, ...options });
  }
  /** @param {unknown[]} args */
  getter(...args) {
    return this.#accessor('getter', args);
  }
  /** @param {unknown[]} args */
  setter(...args) {
    return this.#accessor('setter', args);
  }

  /** @param {any} object @param {PropertyKey} name @param {unknown[]} value */
  property(object, name, ...value) {
    checkMember(object, name, 'propertyName');
    const present = object[name];
    const mock = new MockPropertyContext(object, name, value.length > 0 ? value[0] : present);
    this.#mocks.push(mock);
    return new Proxy(object, { get: (target, key, receiver) => (key === 'mock' ? mock : Reflect.get(target, key, receiver)) });
  }

  module() {
    throw notImplemented('mock.module');
  }

  restoreAll() {
    for (const mock of this.#mocks.toReversed()) mock.restore();
  }

  reset() {
    this.restoreAll();
    this.#timers?.reset();
    this.#mocks = [];
  }
}

module.exports = { MockTracker };
