// Gives errors V8's `stack`. The engine has no hook for that, so the constructors are replaced; the prototypes stay its own.
'use strict';
const NativeError = /** @type {any} */ (Error);
const { captureStackTrace: captureNative, isError } = NativeError;
const { construct, defineProperty, getOwnPropertyDescriptor, getPrototypeOf, set } = Reflect;

// Room for the frames of ours that are left out of a stack.
const SPARE_FRAMES = 10;

/**
 * @typedef {object} Trace
 * @property {{ stack?: string } | undefined} native What holds the engine's stack text; undefined once `stack` has a value.
 * @property {number} limit
 * @property {Function | undefined} maker The error's class, whose constructors are left out.
 * @property {unknown} stack
 */

class Given {
  /** @param {object} target */
  constructor(target) {
    return target;
  }
}

/** Keeps a Trace on any object, where no program can see it. */
class Traced extends Given {
  /** @type {Trace | undefined} */
  #trace;

  /** @param {object} target @param {Trace} trace */
  static attach(target, trace) {
    (#trace in target ? target : new Traced(target)).#trace = trace;
    return defineProperty(target, 'stack', stackAccessor);
  }

  /** @param {object} target */
  static of(target) {
    return #trace in target ? target.#trace : undefined;
  }
}

/** @type {PropertyDescriptor} */
const stackAccessor = {
  configurable: true,
  enumerable: false,
  get() {
    for (let error = Object(this); error !== null; error = getPrototypeOf(error)) {
      const trace = Traced.of(error) ?? Traced.of(Object(binding('heap').proxyTarget(error)));
      if (trace === undefined) continue;
      if (trace.native !== undefined) {
        const { native } = trace;
        trace.native = undefined;
        try {
          trace.stack = require('./call-sites.js').formatStack(error, native.stack, trace);
        } catch (failure) {
          trace.native = native;
          throw failure;
        }
      }
      return trace.stack;
    }
    return undefined;
  },
  set(stack) {
    const trace = Traced.of(this);
    if (trace === undefined) defineProperty(this, 'stack', { value: stack, writable: true, configurable: true });
    else ((trace.native = undefined), (trace.stack = stack));
  },
};

/** @returns {number} How many frames the program wants. The engine is set to keep enough for that. */
function applyLimit() {
  const wanted = ErrorConstructor.stackTraceLimit;
  const limit = typeof wanted === 'number' && wanted > 0 ? wanted : 0;
  // A plain assignment is cached by the engine, and then no longer reaches it.
  set(NativeError, 'stackTraceLimit', limit + SPARE_FRAMES);
  return limit;
}

/** @param {any} Native */
function replaceConstructor(Native) {
  /** @param {unknown[]} args */
  function Replacement(...args) {
    // With no frames the engine gives the error no `stack`, `line` or `column` of its own.
    set(NativeError, 'stackTraceLimit', 0);
    let error, limit;
    try {
      error = construct(Native, args, new.target ?? Replacement);
    } finally {
      limit = applyLimit();
    }
    Traced.attach(error, { native: limit > 0 ? new NativeError() : {}, limit, maker: new.target, stack: undefined });
    return error;
  }
  const { name, length, prototype } = Native;
  defineProperty(Replacement, 'name', { value: name });
  defineProperty(Replacement, 'length', { value: length });
  defineProperty(Replacement, 'prototype', { value: prototype, writable: false });
  prototype.constructor = /** @type {any} */ (globalThis)[name] = Replacement;
  return Replacement;
}

/**
 * @param {object} target
 * @param {Function} [below] This function's frame and those above it are left out.
 */
function captureStackTrace(target, below) {
  if (Object(target) !== target) throw new TypeError(`Invalid argument ${String(target)}`);
  const native = {};
  const limit = applyLimit();
  if (limit > 0) captureNative(native, typeof below === 'function' ? below : captureStackTrace);
  if (!Traced.attach(target, { native, limit, maker: undefined, stack: undefined })) {
    throw new TypeError('Cannot define property stack, object is not extensible');
  }
}

/**
 * Gives an error that the engine made the same `stack` as one that a program made. Other values are left alone.
 * @template T
 * @param {T} value
 * @returns {T}
 */
function adoptError(value) {
  const error = /** @type {any} */ (value);
  if (!isError(error) || Traced.of(error) !== undefined || getOwnPropertyDescriptor(error, 'line')?.enumerable !== false)
    return value;
  const stack = getOwnPropertyDescriptor(error, 'stack')?.value;
  for (const key of ['line', 'column', 'sourceURL']) Reflect.deleteProperty(error, key);
  // The engine quotes code in its messages, and that may have been rewritten.
  const message = getOwnPropertyDescriptor(error, 'message')?.value;
  if (typeof message === 'string') set(error, 'message', binding('parser').originalText(message));
  // One that the program has replaced is kept.
  if (typeof stack === 'string' && /^[^\n]*@[^\n]*(:\d+|\]|@)(\n|$)|^[^\n]*@(\n|$)/.test(stack)) {
    Traced.attach(error, { native: { stack }, limit: applyLimit(), maker: undefined, stack: undefined });
  }
  return value;
}

/** @type {any} */
const ErrorConstructor = replaceConstructor(NativeError);
for (const name of ['Aggregate', 'Eval', 'Range', 'Reference', 'Suppressed', 'Syntax', 'Type', 'URI']) {
  const Native = /** @type {any} */ (globalThis)[`${name}Error`];
  if (Native) Object.setPrototypeOf(replaceConstructor(Native), ErrorConstructor);
}

/** @type {(error: object, sites: unknown[]) => string} */
const prepareStackTrace = (error, sites) => require('./call-sites.js').joinStack(error, sites);
for (const value of [captureStackTrace, isError, prepareStackTrace]) {
  defineProperty(ErrorConstructor, value.name, { value, writable: true, configurable: true });
}
ErrorConstructor.stackTraceLimit = 10;
applyLimit();

/** Set while source maps are enabled. */
const hooks = {
  /** @type {{ describeSite(site: any, caller: any): string, originalLine(file: string, line: number): string | undefined } | undefined} */
  sourceMaps: undefined,
};

module.exports = { ErrorConstructor, hooks, adoptError, captureNative };
