// V8's call sites, and the text of a stack.
'use strict';
const { ErrorConstructor, captureNative, hooks } = require('./stacks.js');
const frames = binding('frames');

const NATIVE = '[native code]';
const HIDDEN_SCRIPTS =
  /^node:internal\/(engine\/|modules\/(helpers\/|syntax-errors$|esm\/namespace$)|runtime\/(stacks|call-sites|errors|validate|lazy|dispatch|watch)$)/;

/** @typedef {[name: string, url: string, line: number, column: number, constructs: boolean, isIdle: boolean]} Frame */

/** The engine records no receiver, function object or async caller, so the methods about those answer "unknown". */
class CallSite {
  #name;
  #url;
  #line;
  #column;
  #isConstructor;

  /** @param {Frame} frame @param {boolean} isConstructor */
  constructor([name, url, line, column], isConstructor) {
    this.#name = name;
    this.#url = url;
    this.#line = line;
    this.#column = column;
    this.#isConstructor = isConstructor;
  }

  getFunctionName() {
    return this.#name || null;
  }
  getFileName() {
    return this.#url === NATIVE ? null : this.#url || undefined;
  }
  getScriptNameOrSourceURL() {
    return this.getFileName();
  }
  getLineNumber() {
    return this.#line || null;
  }
  getColumnNumber() {
    return this.#column || null;
  }
  isConstructor() {
    return this.#isConstructor;
  }
  isEval() {
    return this.#url === '';
  }
  isToplevel() {
    return !this.#isConstructor;
  }

  toString() {
    const place = this.#line ? `${this.#url}:${this.#line}:${this.#column}` : '<anonymous>';
    if (this.#isConstructor) return `new ${this.#name || '<anonymous>'} (${place})`;
    return this.#name ? `${this.#name} (${place})` : place;
  }
}

for (const [answer, names] of /** @type {const} */ ([
  [undefined, ['getThis', 'getFunction', 'getEvalOrigin']],
  [null, ['getTypeName', 'getMethodName', 'getPromiseIndex', 'getEnclosingLineNumber', 'getEnclosingColumnNumber']],
  [false, ['isNative', 'isAsync', 'isPromiseAll']],
  ['', ['getScriptHash']],
  [0, ['getPosition']],
])) {
  for (const name of names)
    Object.defineProperty(CallSite.prototype, name, { value: () => answer, writable: true, configurable: true });
}

/**
 * @param {Frame[]} all
 * @returns {Frame[]} Without gyre's plumbing, and the engine's functions that it calls.
 */
function visibleFrames(all) {
  /** @type {Frame[]} */
  const visible = [];
  let calledByHidden = false;
  for (let i = all.length - 1; i >= 0; i--) {
    if (all[i][1] !== NATIVE) calledByHidden = HIDDEN_SCRIPTS.test(all[i][1]);
    // Until its first await, an async function has a second frame, which holds its name.
    const [name, url, , , , isIdle] = all[i];
    const body = isIdle ? all[i - 1] : undefined;
    if (body?.[1] === url && (body[0] === name || body[0] === '')) body[0] = name;
    else if (!calledByHidden) visible.push(all[i]);
  }
  return visible.reverse();
}

/**
 * @param {Frame[]} visible
 * @param {Function | undefined} maker
 * @returns {number} How many of the first frames are constructors of the class `maker` or of its bases.
 */
function countConstructors(visible, maker) {
  const names = [];
  for (let type = maker; typeof type === 'function'; type = Object.getPrototypeOf(type)) names.unshift(type.name);
  let count = 0;
  for (const name of names.slice(2)) if (visible[count]?.[0] === name) count++;
  return count;
}

/**
 * @param {string | undefined} nativeStack
 * @param {{ limit: number, maker?: Function }} trace
 */
function callSitesOf(nativeStack, { limit, maker }) {
  const visible = visibleFrames(frames.parse(nativeStack ?? ''));
  const first = countConstructors(visible, maker);
  return visible.slice(first, first + limit).map((frame, i) => new CallSite(frame, visible[first + i + 1]?.[4] ?? false));
}

/**
 * @param {number} limit
 * @param {Function} below This function's frame and those above it are left out.
 * @returns {CallSite[]} The frames that are running now, as far as Error.stackTraceLimit has let the engine keep them.
 */
function currentCallSites(limit, below) {
  /** @type {{ stack?: string }} */
  const holder = {};
  captureNative(holder, below);
  return callSitesOf(holder.stack, { limit });
}

const errorToString = ErrorConstructor.prototype.toString;

/** @param {any} error @param {unknown[]} sites */
function joinStack(error, sites) {
  let header;
  try {
    header = require.loaded('runtime/errors')?.isCoded(error) ? error.toString() : errorToString.call(error);
  } catch {
    header = '<error>';
  }
  const { sourceMaps } = hooks;
  const lines = sourceMaps ? sites.map((site, at) => sourceMaps.describeSite(site, sites[at + 1])) : sites;
  return sites.length === 0 ? header : `${header}\n    at ${lines.join('\n    at ')}`;
}

let preparing = false;

/**
 * @param {object} error
 * @param {string | undefined} nativeStack
 * @param {import('./stacks.js').Trace} trace
 */
function formatStack(error, nativeStack, trace) {
  const sites = callSitesOf(nativeStack, trace);
  const prepare = /** @type {any} */ (globalThis).Error?.prepareStackTrace ?? ErrorConstructor.prepareStackTrace;
  // A stack that is read while another is being prepared gets the default form.
  if (typeof prepare !== 'function' || preparing) return joinStack(error, sites);
  preparing = true;
  try {
    return prepare.call(ErrorConstructor, error, sites);
  } finally {
    preparing = false;
  }
}

module.exports = { CallSite, currentCallSites, formatStack, joinStack };
