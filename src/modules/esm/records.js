// The JS values of each module in the graph (graph.h): its getters, its body and its outcome.
'use strict';
const { adoptError } = require('../../runtime/stacks.js');
const native = binding('graph');
const { slots } = native;
const { ESM_EVALUATED, ESM_NAMESPACE, ESM_SOURCE, LINK_AWAITS, LINK_IN_STEPS } = native.constants;
// By now the program may have replaced the global.
const NativePromise = /** @type {PromiseConstructor} */ ((async () => {})().constructor);
const { then } = NativePromise.prototype;

/** @typedef {() => unknown} Getter */

// The places in a plan, after the id.
const [FLAGS, UNNAMED_DEFAULT, FIRST_IMPORT] = [1, 2, 3];

/** @type {ModuleRecord[]} */
const records = [];
/** @type {Getter[][]} What each module was given. They are marked as imports only if eval comes to ask. */
const unmarkedImports = [];
const imports = new WeakSet();
/** @type {Promise<unknown> | undefined} Once a module awaits: settles when every such module has taken in its imports. */
let linking;

/** @type {{ url?: string }} The program's entry point, if that is an ES module. */
const entry = {};

class ModuleRecord {
  /** @param {number} id */
  constructor(id) {
    this.id = id;
    /** @type {Getter[] | undefined} */
    this.getters = undefined;
    /** @type {number[]} What linking gave. */
    this.plan = [];
    this.awaits = this.isAwaiting = this.isCommonJS = false;
    /** @type {unknown} */
    this.error = undefined;
    /** @type {object | undefined} What `import source` gives. */
    this.sourceObject = undefined;
    /** @type {object | undefined} */
    this.ownNamespace = undefined;
    /** @type {PromiseWithResolvers<void> | undefined} */
    this.evaluation = undefined;
    records[id] = this;
  }

  /** @returns {string} */
  get url() {
    return native.urlOf(this.id);
  }

  run() {}

  /** @param {number} slot @returns {Getter} */
  getter(slot) {
    if (slot === ESM_NAMESPACE) return () => this.ownNamespace ?? this.namespace();
    if (slot === ESM_SOURCE) return () => this.sourceObject;
    return this.getters?.[slot] ?? this.lateGetter(slot);
  }

  /** For a module that was linked as one that no cycle reaches, when one that came later does. @param {number} slot */
  lateGetter(slot) {
    return () => {
      const read = this.getters?.[slot];
      if (read === undefined) throw new ReferenceError(`Cannot access an export of ${this.url} before initialization`);
      return read();
    };
  }

  imports() {
    const { plan } = this;
    const getters = [];
    for (let at = FIRST_IMPORT; at < plan.length; at += 2) getters[getters.length] = records[plan[at]].getter(plan[at + 1]);
    unmarkedImports[unmarkedImports.length] = getters;
    return getters;
  }

  /** @returns {Map<string, Getter>} */
  exports() {
    /** @type {[name: string, id: number, slot: number][]} */
    const found = native.listExports(this.id);
    return new Map(found.map(([name, id, slot]) => [name, records[id].getter(slot)]));
  }

  /** @param {Map<string, Getter>} exports */
  createNamespace(exports) {
    return require('./namespace.js').createNamespace(exports, () => {
      native.listExports(this.id);
      const { 0: unfinished, 1: reassigned } = slots;
      return reassigned === 0 && (unfinished === 0 || undefined);
    });
  }

  namespace() {
    return (this.ownNamespace ??= this.createNamespace(this.exports()));
  }

  /** @returns {Promise<void> | undefined} Nothing if it has ended already. Throws what it threw by now. */
  evaluate() {
    const root = records[native.evaluate(this.id)];
    if (slots[1] >= 0) throw records[slots[1]].error;
    return slots[0] === ESM_EVALUATED ? undefined : (root.evaluation ??= NativePromise.withResolvers()).promise;
  }
}

/** @param {unknown} error That ended a module. @param {ModuleRecord} record */
function explain(error, record) {
  if (error instanceof ReferenceError) require('./hints.js').explainMissingVariable(error, record.url);
  return adoptError(error);
}

/** @type {(value: unknown) => Getter} */
const constantGetter = (value) => () => value;

/** A module whose source has become a function (see SYNTAX_MODULE). */
class SourceRecord extends ModuleRecord {
  /** @param {number[]} plan @param {Function} body */
  constructor(plan, body) {
    super(plan[0]);
    this.plan = plan;
    this.awaits = (plan[FLAGS] & LINK_AWAITS) !== 0;
    /** @type {any} */
    this.body = body;
    /** @type {any} Its generator, if a cycle may reach it early. */
    this.steps = undefined;
    if (plan[FLAGS] & LINK_IN_STEPS) (this.steps = body((/** @type {Getter[]} */ getters) => this.publish(getters))).next();
  }

  /** @param {Getter[]} getters */
  publish(getters) {
    this.getters = getters;
    const slot = this.plan[UNNAMED_DEFAULT];
    if (slot >= 0) Object.defineProperty(getters[slot](), 'name', { value: 'default' });
  }

  /** @param {unknown[]} values Of the variables that have no getter. */
  complete(values) {
    const getters = /** @type {Getter[]} */ (this.getters);
    for (let slot = 0; slot < getters.length; slot++) getters[slot] ??= constantGetter(values[slot]);
  }

  run() {
    const { body, steps } = this;
    this.body = this.steps = undefined;
    const step = steps ? steps.next() : body((/** @type {Getter[]} */ getters) => (this.publish(getters), this.imports()));
    if (!this.awaits) {
      if (!steps) this.complete(step);
      return;
    }
    this.isAwaiting = true;
    /** @param {boolean} threw @returns {(outcome: unknown) => void} */
    const finish = (threw) => (outcome) => {
      this.isAwaiting = false;
      if (threw) this.error = explain(outcome, this);
      else if (!steps) this.complete(/** @type {unknown[]} */ (outcome));
      native.finish(this.id, threw);
    };
    then.call(step, finish(false), finish(true));
  }
}

/** @param {number} id Of a module whose whole graph has been read. */
function link(id) {
  /** @type {(Function | undefined)[]} */
  const bodies = [];
  /** @type {number[][]} */
  const plans = native.link(id, bodies);
  for (let at = 0; at < plans.length; at++) {
    const body = bodies[at];
    if (body === undefined) records[plans[at][0]].plan = plans[at];
    else new SourceRecord(plans[at], body);
  }
  for (let at = 0; at < plans.length; at++) {
    const record = /** @type {SourceRecord} */ (records[plans[at][0]]);
    const step = record.steps?.next(record.imports());
    if (record.awaits) linking = step ?? linking ?? NativePromise.resolve();
  }
}

native.setHooks(
  (/** @type {number} */ id) => {
    try {
      records[id].run();
      return true;
    } catch (error) {
      records[id].error = explain(error, records[id]);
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

module.exports = { ModuleRecord, NativePromise, entry, isImport, link, records, whenLinked: () => linking };
