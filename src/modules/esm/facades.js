// What is not an ES module, as one: builtins, CommonJS, JSON and WebAssembly.
'use strict';
const { Module, moduleAt } = require('../commonjs.js');
const { lastExtension } = require('../formats.js');
const { readSource } = require('../source.js');
const { ModuleRecord } = require('./records.js');
const { define } = binding('graph_loading');

const UNREAD = Symbol('unread');
const listForC = (/** @type {string[]} */ items) => items.map((item) => `${item}\0`).join('');

/** Its exports are copies of values, made when `run` says. */
class Facade extends ModuleRecord {
  /** @type {unknown[]} */
  values = [];

  /** @param {string} url @param {Iterable<string>} offered @param {string[]} specifiers Of the namespaces that it imports. */
  constructor(url, offered, specifiers = [], isCommonJS = false) {
    const names = [...new Set(offered)].filter((name) => !name.includes('\0') && name.isWellFormed());
    super(define(url, listForC(names), listForC(specifiers), isCommonJS));
    this.names = names;
    this.isCommonJS = isCommonJS;
    const { values } = this;
    this.getters = names.map((_, slot) => () => values[slot]);
  }

  /** @param {(name: string) => unknown} valueOf */
  fill(valueOf) {
    this.names.forEach((name, slot) => (this.values[slot] = valueOf(name)));
  }
}

/** @type {BuiltinFacade[]} */
const builtins = [];

class BuiltinFacade extends Facade {
  /** @param {string} url */
  constructor(url) {
    const exports = Module._load(url);
    super(url, ['default', ...Object.keys(exports)]);
    this.builtin = exports;
    const { values } = this;
    // An accessor may load much, so it is read only if it is used.
    this.getters = this.names.map(
      (name, slot) => () => (values[slot] === UNREAD ? (values[slot] = exports[name]) : values[slot]),
    );
    builtins.push(this);
  }

  run() {
    this.fill((name) => {
      if (name === 'default') return this.builtin;
      const descriptor = Object.getOwnPropertyDescriptor(this.builtin, name);
      return descriptor?.get ? UNREAD : descriptor?.value;
    });
  }
}

/**
 * @param {string} path
 * @param {[text: string, isForwarded: boolean][]} found What a scan of it gave.
 * @returns {Set<string>} The names that it exports, and those of the files that it forwards.
 */
function exportedNames(path, found) {
  const names = new Set(['default', 'module.exports']);
  const scanned = new Map([[path, found]]);
  for (const [file, entries] of scanned) {
    for (const [text, isForwarded] of entries) {
      if (!isForwarded) names.add(text);
      const target = isForwarded && forwardedFile(text, file);
      if (target && !scanned.has(target)) scanned.set(target, scanFile(target));
    }
  }
  return names;
}

/** @param {string} request @param {string} from */
function forwardedFile(request, from) {
  try {
    const file = Module._resolveFilename(request, moduleAt(from));
    return file[0] === '/' && !['.json', '.node', '.mjs'].includes(lastExtension(file)) && file;
  } catch {
    // The `require` will say so, if it is ever reached.
    return false;
  }
}

/** @param {string} path */
const scanFile = (path) => binding('parser').scan(readSource(path), /\.c?ts$/.test(path)) ?? [];

class CommonJSFacade extends Facade {
  /** @param {string} url @param {string} path @param {[string, boolean][]} found */
  constructor(url, path, found = scanFile(path)) {
    super(url, exportedNames(path, found), [], true);
    this.path = path;
  }

  run() {
    const exports = Module._load(this.path, undefined, false);
    this.fill((name) => {
      if (name === 'default' || name === 'module.exports') return exports;
      try {
        return Object.hasOwn(exports, name) ? exports[name] : undefined;
      } catch {
        // A getter that throws, or exports that are no object.
        return undefined;
      }
    });
  }
}

class JsonFacade extends Facade {
  /** @param {string} url @param {unknown} value */
  constructor(url, value) {
    super(url, ['default']);
    this.fill(() => value);
  }
}

/** @param {string} url @param {string} path @param {boolean} isShared With `require`. */
function jsonFileFacade(url, path, isShared) {
  let module = isShared ? Module._cache[path] : undefined;
  if (module === undefined) {
    module = moduleAt(path);
    Module._extensions['.json'](module, path);
    module.loaded = true;
    if (isShared) Module._cache[path] = module;
  }
  return new JsonFacade(url, module.exports);
}

const { WebAssembly } = /** @type {any} */ (globalThis);

class WasmFacade extends Facade {
  /** @param {string} url @param {Uint8Array} bytes */
  constructor(url, bytes) {
    const compiled = new WebAssembly.Module(bytes);
    const specifiers = [...new Set(WebAssembly.Module.imports(compiled).map((/** @type {any} */ { module }) => module))];
    const names = WebAssembly.Module.exports(compiled).map((/** @type {any} */ { name }) => name);
    super(url, names, specifiers);
    this.specifiers = specifiers;
    this.sourceObject = compiled;
  }

  run() {
    const imports = Object.fromEntries(this.imports().map((read, at) => [this.specifiers[at], read()]));
    const { exports } = new WebAssembly.Instance(this.sourceObject, imports);
    this.fill((name) => (exports[name] instanceof WebAssembly.Global ? exports[name].value : exports[name]));
  }
}

function syncBuiltinESMExports() {
  for (const facade of builtins) facade.run();
}

module.exports = { BuiltinFacade, CommonJSFacade, JsonFacade, WasmFacade, jsonFileFacade, syncBuiltinESMExports };
