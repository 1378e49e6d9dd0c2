// The JS values of each module in the graph (graph.h): its getters, its body and its outcome.
'use strict';
const { adoptError } = require('../../runtime/stacks.js');
const native = binding('graph');
const { slots } = native;
const { ESM_EVALUATED, ESM_NAMESPACE, ESM_SOURCE } = native.constants;
const compile = require('../source.js').showingSyntaxErrors(native.compile);
// By now the program may have replaced the global.
const NativePromise = /** @type {PromiseConstructor} */ ((async () => {})().constructor);
const { then } = NativePromise.prototype;

/** @typedef {() => unknown} Getter */
/** @typedef {{ specifier: string, attributes?: Record<string, string>, onlySource?: boolean }} Request */

/** @type {ModuleRecord[]} */
const records = [];
/** @type {Getter[][]} What each module was given. They are marked as imports only if eval comes to ask. */
const unmarkedImports = [];
const imports = new WeakSet();
/** @type {Promise<unknown> | undefined} Settles once every module that awaits has taken in its imports. */
let linking;

/** @type {{ url?: string }} The program's entry point, if that is an ES module. */
const entry = {};

class ModuleRecord {
  /** @type {Getter[]} */
  getters = [];
  isLinked = false;
  awaits = false;
  isAwaiting = false;
  isCommonJS = false;
  /** @type {unknown} */
  error;
  /** @type {object | undefined} What `import source` gives. */
  sourceObject;
  /** @type {object | undefined} */
  #namespace;
  /** @type {PromiseWithResolvers<void> | undefined} */
  evaluation;

  /** @param {number} id @param {string} url @param {Request[]} requests */
  constructor(id, url, requests) {
    this.id = id;
    this.url = url;
    this.requests = requests;
    records[id] = this;
  }

  /** @param {number} request @param {ModuleRecord} dependency */
  connect(request, dependency) {
    native.connect(this.id, request, dependency.id);
  }

  /** @param {Getter[]} _getters One for each of its imports. */
  bind(_getters) {}

  run() {}

  /** @param {number} slot @returns {Getter} */
  getter(slot) {
    if (slot === ESM_NAMESPACE) return () => this.#namespace ?? this.namespace();
    return slot === ESM_SOURCE ? () => this.sourceObject : this.getters[slot];
  }

  /** @returns {Map<string, Getter>} */
  exports() {
    /** @type {[name: string, id: number, slot: number][]} */
    const found = native.listExports(this.id);
    return new Map(found.map(([name, id, slot]) => [name, records[id].getter(slot)]));
  }

  namespace() {
    return (this.#namespace ??= require('./namespace.js').createNamespace(this.exports()));
  }

  /** Every request below it must have been connected. */
  link() {
    for (const plan of native.link(this.id)) {
      const getters = [];
      for (let at = 1; at < plan.length; at += 2) getters.push(records[plan[at]].getter(plan[at + 1]));
      unmarkedImports.push(getters);
      records[plan[0]].bind(getters);
      records[plan[0]].isLinked = true;
    }
  }

  /** @returns {Promise<void> | undefined} Nothing if it has ended already. Throws what it threw by now. */
  evaluate() {
    const root = records[native.evaluate(this.id)];
    if (slots[1] >= 0) throw records[slots[1]].error;
    return slots[0] === ESM_EVALUATED ? undefined : (root.evaluation ??= NativePromise.withResolvers()).promise;
  }
}

const COMMONJS_VARIABLE = /^(?:Can't find variable: )?(require|module|exports|__filename|__dirname)(?: is not defined)?$/;

/** @param {any} error */
function explain(error) {
  const name = error instanceof ReferenceError && COMMONJS_VARIABLE.exec(error.message)?.[1];
  if (name)
    error.message = `${name} is not defined in ES module scope${name === 'require' ? ', you can use import instead' : ''}`;
  return adoptError(error);
}

/** A module whose source has become a generator (see SYNTAX_MODULE). */
class SourceRecord extends ModuleRecord {
  /** @type {any} */
  #steps;

  /** @param {string} url @param {string | Uint8Array | undefined} source Or else `path` is read. @param {string | undefined} path */
  constructor(url, source, path, hasTypes = false) {
    const { 0: body, 1: requests } = compile(source, url, path, hasTypes);
    const { 0: id, 1: awaits, 2: unnamedDefault } = slots;
    super(id, url, requests);
    this.awaits = awaits === 1;
    this.#steps = body((/** @type {Getter[]} */ getters) => void (this.getters = getters));
    this.#steps.next();
    if (unnamedDefault >= 0) Object.defineProperty(this.getters[unnamedDefault](), 'name', { value: 'default' });
  }

  /** @param {Getter[]} getters */
  bind(getters) {
    const step = this.#steps.next(getters);
    if (this.awaits) linking = step;
  }

  run() {
    const step = this.#steps.next();
    this.#steps = undefined;
    if (!this.awaits) return;
    this.isAwaiting = true;
    /** @param {boolean} threw @returns {(outcome: unknown) => void} */
    const finish = (threw) => (outcome) => {
      this.isAwaiting = false;
      if (threw) this.error = explain(outcome);
      native.finish(this.id, threw);
    };
    then.call(step, finish(false), finish(true));
  }
}

native.setHooks(
  (/** @type {number} */ id) => {
    try {
      records[id].run();
      return true;
    } catch (error) {
      records[id].error = explain(error);
      return false;
    }
  },
  (/** @type {number} */ id) => {
    const record = records[id];
    try {
      if (record.evaluation && record.evaluate() === undefined) record.evaluation.resolve();
    } catch (error) {
      record.evaluation?.reject(error);
    }
  },
);

/** @param {any} value Whether it is the getter behind an import. */
function isImport(value) {
  for (const getters of unmarkedImports.splice(0)) for (const getter of getters) imports.add(getter);
  return imports.has(value);
}

module.exports = { ModuleRecord, NativePromise, SourceRecord, entry, isImport, records, whenLinked: () => linking };
