// vm.Script and vm.compileFunction.
'use strict';
const { rewriteScript } = require('../../modules/source.js');
const { codedError, invalidArgType } = require('../../runtime/errors.js');
const { adoptError } = require('../../runtime/stacks.js');
const validate = require('../../runtime/validate.js');
const { contexts, createContext, isContext } = require('./context.js');
const native = binding('realms');

const USE_MAIN_CONTEXT_DEFAULT_LOADER = Symbol('vm_dynamic_import_main_context_default');

/** @param {any} options @returns {any} A string stands for the filename. */
function toOptions(options) {
  if (typeof options === 'string') return { filename: options };
  validate.validateObject(options, 'options');
  return options;
}

/** @param {any} callback @param {() => unknown} referrer @returns {any} What serves import(); undefined for the main loader. */
function importerOf(callback, referrer) {
  if (callback === USE_MAIN_CONTEXT_DEFAULT_LOADER) return undefined;
  if (callback !== undefined) validate.validateFunction(callback, 'options.importModuleDynamically');
  return (/** @type {string} */ specifier, /** @type {object} */ attributes, /** @type {string} */ phase) => {
    if (callback) return callback(specifier, referrer(), attributes, phase);
    throw codedError(TypeError, 'ERR_VM_DYNAMIC_IMPORT_CALLBACK_MISSING', 'A dynamic import callback was not specified.');
  };
}

/** @param {string} code @param {any} options @param {string} defaultName @param {() => unknown} referrer @param {string[]} [params] */
function compile(code, options, defaultName, referrer, params) {
  const { filename = defaultName, lineOffset = 0, columnOffset = 0, cachedData, produceCachedData = false } = options;
  validate.validateString(filename, 'options.filename');
  validate.validateInt32(lineOffset, 'options.lineOffset');
  validate.validateInt32(columnOffset, 'options.columnOffset');
  if (cachedData !== undefined) validate.validateView(cachedData, 'options.cachedData');
  validate.validateBoolean(produceCachedData, 'options.produceCachedData');
  const importer = importerOf(options.importModuleDynamically, referrer);
  const url = filename || '<anonymous>';
  return {
    url,
    text: rewriteScript(code, url, { lineOffset, columnOffset, params, importer }),
    // The engine neither makes nor takes a code cache.
    cache: { ...(cachedData && { cachedDataRejected: true }), ...(produceCachedData && { cachedDataProduced: false }) },
  };
}

/** Puts the line that threw above the stack. @param {any} error */
function showPlace(error) {
  if (!Error.isError(error) || typeof error.stack !== 'string') return;
  const place = require('../../runtime/excerpts.js').excerptOfStack(error.stack);
  if (place) Reflect.set(error, 'stack', place + error.stack);
}

/** @param {() => unknown} evaluate @param {any} options */
function run(evaluate, options = {}) {
  validate.validateObject(options, 'options');
  const { timeout, displayErrors = true, breakOnSigint = false } = options;
  if (timeout !== undefined) validate.validateUint32(timeout, 'options.timeout', 1);
  validate.validateBoolean(displayErrors, 'options.displayErrors');
  validate.validateBoolean(breakOnSigint, 'options.breakOnSigint');
  function attempt() {
    try {
      return evaluate();
    } catch (error) {
      adoptError(error);
      if (displayErrors) showPlace(error);
      throw error;
    }
  }
  if (timeout === undefined && !breakOnSigint) return attempt();
  const forgetHalfLoaded = require.guardLoading();
  try {
    return binding('guard').call(attempt, timeout, breakOnSigint);
  } finally {
    forgetHalfLoaded();
  }
}

/** @param {object} object */
function contextOf(object) {
  if (!isContext(object)) throw invalidArgType('contextifiedObject', 'vm.Context', object);
  return /** @type {NonNullable<ReturnType<typeof contexts.get>>} */ (contexts.get(object));
}

/** @param {any} options Of runInNewContext. */
function contextOptionsOf(options) {
  const { contextName: name, contextOrigin: origin, contextCodeGeneration: codeGeneration, microtaskMode } = options ?? {};
  if (name !== undefined) validate.validateString(name, 'options.contextName');
  if (origin !== undefined) validate.validateString(origin, 'options.contextOrigin');
  return { name, origin, codeGeneration, microtaskMode };
}

class Script {
  #text;
  #url;
  /** @type {string[] | undefined} */
  #hoisted;

  /** @param {unknown} code @param {any} options */
  constructor(code, options = {}) {
    const { url, text, cache } = compile(`${code}`, toOptions(options), 'evalmachine.<anonymous>', () => this);
    this.#text = text;
    this.#url = url;
    Object.assign(this, cache, { sourceMapURL: binding('source').sourceMapUrl(url) });
  }

  /** @param {object} [options] */
  runInThisContext(options) {
    return run(() => native.evaluate(undefined, undefined, this.#text, this.#url), options);
  }

  /** @param {object} contextifiedObject @param {object} [options] */
  runInContext(contextifiedObject, options) {
    const context = contextOf(contextifiedObject);
    context.sandbox?.declare((this.#hoisted ??= require('./sandbox.js').hoistedNames(this.#text)));
    return run(() => context.evaluate(this.#text, this.#url), options);
  }

  /** @param {object} [contextObject] @param {object} [options] */
  runInNewContext(contextObject, options) {
    return this.runInContext(createContext(contextObject, contextOptionsOf(options)), options);
  }

  /** Empty: see `compile`. */
  createCachedData() {
    return require('buffer').Buffer.alloc(0);
  }
}

/** @param {string} code @param {string[]} params @param {any} options */
function compileFunction(code, params = [], options = {}) {
  validate.validateString(code, 'code');
  validate.validateArray(params, 'params');
  params.forEach((name, at) => validate.validateString(name, `params[${at}]`));
  validate.validateObject(options, 'options');
  const { parsingContext, contextExtensions = [] } = options;
  if (parsingContext !== undefined && !contexts.has(parsingContext)) {
    throw invalidArgType('options.parsingContext', 'Context', parsingContext);
  }
  validate.validateArray(contextExtensions, 'options.contextExtensions');
  /** @type {string[]} */
  const scopes = contextExtensions.map((/** @type {unknown} */ extension, /** @type {number} */ at) => {
    validate.validateObject(extension, `options.contextExtensions[${at}]`);
    return `with(this[${at}])`;
  });
  const { url, text, cache } = compile(code, options, '', () => compiled, params);
  const source = scopes.length === 0 ? text : `(function(){${scopes.join('')}return ${text}\n})`;
  const value = parsingContext
    ? contextOf(parsingContext).evaluate(source, url)
    : native.evaluate(undefined, undefined, source, url);
  /** @type {Function} */
  const compiled = scopes.length === 0 ? value : Reflect.apply(value, contextExtensions, []);
  const toString = () => `function (${params.join(', ')}) {\n${code}\n}`;
  Object.defineProperty(compiled, 'toString', { value: toString, writable: true, configurable: true });
  return Object.assign(compiled, cache);
}

module.exports = { Script, USE_MAIN_CONTEXT_DEFAULT_LOADER, compileFunction, toOptions };
