// Serves import(), import.meta, eval and the Function constructors for one source (see syntax/emit_dynamic.c).
'use strict';
const { defineLazy } = require('../../runtime/lazy.js');
const { origins } = require('./index.js');
const { rewriteDynamic } = binding('parser');

/** @typedef {(specifier: string, attributes: Record<string, string>, phase: 'evaluation' | 'source') => unknown} Importer */

const realEval = eval;
// The index of each is the flags that rewriteDynamic takes.
const functionConstructors = [function () {}, async function () {}, function* () {}, async function* () {}].map(
  (sample) => sample.constructor,
);
// Code without any of these needs no edit, and compilers of templates and schemas make much of it.
const MAY_NEED_EDITS = /\b(?:import|async|await|yield|catch|then|using|eval|Function)\b/;

class Origin {
  /** @type {Importer | undefined} */
  importer;

  /** @param {number} number @param {string} url Or a path. @param {string} imports Of a module, with commas. */
  constructor(number, url, imports) {
    this.number = number;
    this.imports = imports;
    /** @param {'evaluation' | 'source'} phase @returns {(specifier: unknown, options: unknown) => Promise<unknown>} */
    const importing = (phase) => (specifier, options) =>
      require('../esm/dynamic.js').importDynamically(specifier, options, url, phase, this.importer);
    this.import = Object.assign(importing('evaluation'), { source: importing('source') });
    defineLazy(this.import, 'meta', () => require('../esm/dynamic.js').importMeta(url));
  }

  /** @param {unknown} code @param {string} imports @param {number} [flags] */
  rewrite(code, imports, flags) {
    const mayChange = typeof code === 'string' && (imports !== '' || flags || MAY_NEED_EDITS.test(code)) && code.isWellFormed();
    return mayChange ? rewriteDynamic(code, this.number, imports, flags) : code;
  }

  /** @param {unknown} callee @param {unknown} code */
  directEval(callee, code) {
    return callee === realEval ? this.rewrite(code, this.imports) : code;
  }

  /** @param {unknown} callee @param {unknown} code */
  indirectEval(callee, code) {
    return callee === realEval ? this.rewrite(code, '') : code;
  }

  /** @param {any} callee @param {unknown[]} args */
  functionArguments(callee, ...args) {
    const flags = functionConstructors.indexOf(callee);
    if (flags >= 0 && args.length > 0) args[args.length - 1] = this.rewrite(args[args.length - 1], '', flags);
    return args;
  }
}

/** @param {number} number @param {string} url @param {string} imports */
const addOrigin = (number, url, imports) => (origins[number] = new Origin(number, url, imports));

module.exports = { addOrigin };
