'use strict';
const { DONT_CONTEXTIFY, createContext, isContext } = require('./context.js');
const { Script, USE_MAIN_CONTEXT_DEFAULT_LOADER, compileFunction, toOptions } = require('./script.js');

/** @param {string} code @param {any} options */
const createScript = (code, options) => new Script(code, options);

/** @param {any} options */
const runOptionsOf = (options) => toOptions(options ?? {});

module.exports = {
  Script,
  createContext,
  createScript,
  isContext,
  compileFunction,
  constants: Object.freeze({ __proto__: null, USE_MAIN_CONTEXT_DEFAULT_LOADER, DONT_CONTEXTIFY }),

  /** @param {string} code @param {object} contextifiedObject @param {any} [options] */
  runInContext(code, contextifiedObject, options) {
    return createScript(code, runOptionsOf(options)).runInContext(contextifiedObject, runOptionsOf(options));
  },
  /** @param {string} code @param {object} [contextObject] @param {any} [options] */
  runInNewContext(code, contextObject, options) {
    return createScript(code, runOptionsOf(options)).runInNewContext(contextObject, runOptionsOf(options));
  },
  /** @param {string} code @param {any} [options] */
  runInThisContext(code, options) {
    return createScript(code, runOptionsOf(options)).runInThisContext(runOptionsOf(options));
  },

  async measureMemory() {
    throw require('../../runtime/errors.js').notImplemented('vm.measureMemory');
  },
};
