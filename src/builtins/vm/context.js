// Contexts: realms that a program has made.
'use strict';
const { state } = require('../../runtime/dispatch.js');
const { invalidArgType, notImplemented } = require('../../runtime/errors.js');
const { hasOption } = require('../../runtime/settings.js');
const { validateBoolean, validateObject, validateOneOf, validateString } = require('../../runtime/validate.js');
const { joinToLoop } = require('../atomics/background.js');
const native = binding('realms');

const DONT_CONTEXTIFY = Symbol('vm_context_no_contextify');

// Each realm has its own error classes, and so its own copy of these.
const SCRIPTS_OF_A_REALM = ['runtime/stacks', 'runtime/call-sites'];

/** @param {any} WebAssembly */
function forbidWasm(WebAssembly) {
  const refusal = () => new WebAssembly.CompileError('Wasm code generation disallowed by embedder');
  const handler = {
    construct() {
      throw refusal();
    },
  };
  WebAssembly.Module = WebAssembly.Module.prototype.constructor = new Proxy(WebAssembly.Module, handler);
  const { instantiate } = WebAssembly;
  WebAssembly.compile = () => Promise.reject(refusal());
  WebAssembly.instantiate = (/** @type {unknown} */ source, /** @type {unknown} */ imports) =>
    Object.prototype.toString.call(source) === '[object WebAssembly.Module]'
      ? instantiate(source, imports)
      : WebAssembly.compile();
}

class Context {
  /** @type {Record<string, { exports: any }>} */
  #scripts = {};
  /** @type {object | undefined} */
  #helpers;

  /** @param {object} object The sandbox. @param {{ strings: boolean, wasm: boolean }} mayCompile */
  constructor(object, mayCompile) {
    const global = native.create(true, (/** @type {any} */ promise, /** @type {unknown} */ reason) =>
      state.onRejection(promise, reason),
    );
    this.global = global;
    this.#require('runtime/stacks');
    joinToLoop(global);
    if (hasOption('--expose-gc')) global.gc = binding('heap').collect;
    if (!mayCompile.strings) native.forbidEval(global);
    if (!mayCompile.wasm) forbidWasm(global.WebAssembly);
    this.sandbox = new (require('./sandbox.js').Sandbox)(global, object);
  }

  /** @param {string} id */
  #require(id) {
    if (!SCRIPTS_OF_A_REALM.includes(id)) return require(id);
    if (this.#scripts[id] === undefined) {
      const module = { exports: {} };
      const requireHere = Object.assign(this.#require.bind(this), { loaded: require.loaded });
      native.compileEmbedded(this.global, id)(module.exports, requireHere, module, binding);
      this.#scripts[id] = module;
    }
    return this.#scripts[id].exports;
  }

  /** @param {string} text What modules/source.js made of the code. @param {string} filename */
  evaluate(text, filename) {
    if (this.#helpers === undefined && text.includes('__gyre')) {
      const evaluate = (/** @type {string} */ source) =>
        native.evaluate(this.global, undefined, source, 'node:internal/modules/helpers/realm');
      this.#helpers = require('../../modules/helpers/index.js').installHelpers(evaluate);
    }
    return native.evaluate(this.global, this.sandbox.facade, text, filename);
  }
}

/** @type {WeakMap<object, Context>} By the object that stands for it. */
const contexts = new WeakMap();

/** @param {any} object */
function isContext(object) {
  if (Object(object) !== object) throw invalidArgType('object', 'object', object);
  return contexts.has(object);
}

/** @param {any} [object] @param {any} [options] */
function createContext(object = {}, options = {}) {
  if (object !== DONT_CONTEXTIFY && isContext(object)) return object;
  validateObject(options, 'options');
  const { name = '', origin = '', codeGeneration = {}, microtaskMode } = options;
  validateString(name, 'options.name');
  validateString(origin, 'options.origin');
  validateObject(codeGeneration, 'options.codeGeneration');
  const { strings = true, wasm = true } = codeGeneration;
  validateBoolean(strings, 'options.codeGeneration.strings');
  validateBoolean(wasm, 'options.codeGeneration.wasm');
  validateOneOf(microtaskMode, 'options.microtaskMode', ['afterEvaluate', undefined]);
  if (microtaskMode) throw notImplemented("microtaskMode: 'afterEvaluate'");

  // The engine's global object cannot take another prototype, which jsdom gives it, so even this has a sandbox, out of sight.
  const context = new Context(object === DONT_CONTEXTIFY ? Object.create(null) : object, { strings, wasm });
  const handle = object === DONT_CONTEXTIFY ? context.sandbox.facade : object;
  contexts.set(handle, context);
  return handle;
}

module.exports = { DONT_CONTEXTIFY, contexts, createContext, isContext };
