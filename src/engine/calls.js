// The JS half of a call into C (see trampoline.c), and the loader of gyre's own scripts.
'use strict';

/**
 * @param {any} trampoline
 * @param {ArrayBuffer} slotMemory
 */
exports.start = function start(trampoline, slotMemory) {
  const call = typeof trampoline === 'function' ? trampoline : trampoline[Symbol.toPrimitive];

  // C reads these properties by position: keep them in the order of FRAME_INDEX and the rest in private.h.
  /** @type {Record<string, any>} */
  const frame = { index: 0, context: undefined, result: 0, a: 0, b: 0, c: 0, d: 0, e: 0, f: 0, g: 0, h: 0, i: 0, j: 0 };
  // The optimiser takes a property that was never replaced for a constant, and cannot see C replace it.
  for (const key in frame) frame[key] = undefined;
  const objectMarker = Symbol('object');
  const slots = new Float64Array(slotMemory);

  /** @param {number} index */
  function enter(index) {
    frame.index = index;
    const returned = call.call(trampoline, 'default');
    if (returned !== objectMarker) return returned;
    const { result } = frame;
    frame.result = undefined;
    return result;
  }

  const o = frame;
  /** @type {((index: number) => (...args: any[]) => any)[]} */
  // prettier-ignore
  const wrapperByArity = [
    (n) => () => enter(n),
    (n) => (a) => ((o.a = a), enter(n)),
    (n) => (a, b) => ((o.a = a), (o.b = b), enter(n)),
    (n) => (a, b, c) => ((o.a = a), (o.b = b), (o.c = c), enter(n)),
    (n) => (a, b, c, d) => ((o.a = a), (o.b = b), (o.c = c), (o.d = d), enter(n)),
    (n) => (a, b, c, d, e) => ((o.a = a), (o.b = b), (o.c = c), (o.d = d), (o.e = e), enter(n)),
    (n) => (a, b, c, d, e, f, g, h, i, j) => {
      (o.a = a), (o.b = b), (o.c = c), (o.d = d), (o.e = e), (o.f = f), (o.g = g), (o.h = h), (o.i = i), (o.j = j);
      return enter(n);
    },
  ];
  const describeModule = wrapperByArity[1](0);
  const compileEmbedded = wrapperByArity[1](1);

  /** @type {Record<string, any>} */
  const bindings = { __proto__: null };

  /** @param {string} name */
  function binding(name) {
    if (name in bindings) return bindings[name];
    const description = describeModule(name);
    /** @type {Record<string, any>} */
    const module = { constants: description[0], slots };
    for (let at = 2, index = description[1]; at < description.length; at += 2, index++) {
      module[description[at]] = (wrapperByArity[description[at + 1]] ?? wrapperByArity[6])(index);
    }
    return (bindings[name] = module);
  }

  /** @type {Record<string, any>} */
  const modules = { __proto__: null };

  /**
   * @param {string} id A path under src/ without ".js", an embedded library, or a builtin's public name.
   * @returns {any}
   */
  function require(id) {
    if (id in modules) return modules[id].exports;
    const body = compileEmbedded(id);
    if (!body) return requirePublic(id);
    const module = (modules[id] = { exports: {} });
    const depth = loading.push(id) - 1;
    try {
      body(module.exports, require, module, binding);
    } catch (error) {
      // The stack may have run out halfway; a later attempt starts afresh.
      while (loading.length > depth) delete modules[/** @type {string} */ (loading.pop())];
      throw error;
    }
    loading.pop();
    return module.exports;
  }

  /** @type {string[]} The scripts whose bodies are running. */
  const loading = [];

  /** A script that is stopped runs no catch clause. Call the result afterwards, to forget what it left half loaded. */
  require.guardLoading = () => {
    const depth = loading.length;
    return () => loading.splice(depth).forEach((id) => delete modules[id]);
  };

  /** @param {string} id */
  function requirePublic(id) {
    const path = binding('scripts').findBuiltin(id);
    if (!path) throw Object.assign(new Error(`The module '${id}' is not implemented in gyre`), { code: 'ERR_NOT_IMPLEMENTED' });
    const exports = require(path);
    if (!loading.includes(path)) modules[id] = modules[path];
    return exports;
  }

  require.loaded = (/** @type {string} */ id) => modules[id]?.exports;
  bindings.frame = frame;

  const { isView } = ArrayBuffer;
  /** @param {object} prototype @param {string} name @param {unknown} receiver */
  const getFrom = (prototype, name, receiver) => Reflect.get(prototype, name, receiver);

  /** @param {unknown} value */
  function mayShrink(value) {
    const viewPrototype = value instanceof DataView ? DataView.prototype : Uint8Array.prototype;
    const buffer = isView(value) ? getFrom(viewPrototype, 'buffer', value) : value;
    try {
      return getFrom(ArrayBuffer.prototype, 'resizable', buffer);
    } catch {
      // Shared memory only grows.
      return false;
    }
  }

  return { frame, objectMarker, require, call: Function.prototype.call, isView, mayShrink };
};
