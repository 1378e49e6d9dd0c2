// What the `using` declarations of one scope hold (see syntax/emit_using.c).
'use strict';
const { apply } = Reflect;
const { dispose, asyncDispose } = Symbol;
const { SuppressedError } = /** @type {any} */ (globalThis);

/** @param {any} value @param {symbol} key @returns {Function | undefined} */
function methodOf(value, key) {
  if (Object(value) !== value) throw new TypeError('An object is expected with `using` declarations');
  const method = value[key] ?? undefined;
  if (method !== undefined && typeof method !== 'function') throw new TypeError(`${key.toString()} is not a function`);
  return method;
}

/** @param {symbol} key @returns {never} */
function notDisposable(key) {
  throw new TypeError(`${key.toString()} is not a function`);
}

class Resources {
  /** @type {{ value: unknown, method: Function | undefined, awaits: boolean }[]} */
  #held = [];
  #failed = false;
  /** @type {unknown} */
  #error;
  // `await using` of null still costs one wait, unless the scope waits for something else.
  #owesWait = false;
  #hasWaited = false;
  /** @type {unknown} */
  awaited;

  /** @param {unknown} value @returns {Resources} Something that the rewritten declaration can destructure. */
  add(value) {
    if (value === null || value === undefined) return this;
    this.#held.push({ value, method: methodOf(value, dispose) ?? notDisposable(dispose), awaits: false });
    return this;
  }

  /** @param {unknown} value */
  addAsync(value) {
    /** @type {Function | undefined} */
    let method;
    if (value !== null && value !== undefined && !(method = methodOf(value, asyncDispose))) {
      const synchronous = methodOf(value, dispose) ?? notDisposable(asyncDispose);
      method = async () => void apply(synchronous, value, []);
    }
    this.#held.push({ value, method, awaits: true });
    return this;
  }

  /** @param {unknown} error */
  fail(error) {
    this.#error = this.#failed ? new SuppressedError(error, this.#error, 'An error was suppressed during disposal') : error;
    this.#failed = true;
  }

  #payWait() {
    const owes = this.#owesWait && !this.#hasWaited;
    this.#owesWait = false;
    this.awaited = undefined;
    return owes;
  }

  /** @returns {boolean} True if the caller is to wait for `awaited`, and call again. At the end, throws what failed. */
  disposeUntilWait() {
    for (const held = this.#held; held.length > 0;) {
      const { value, method, awaits } = held[held.length - 1];
      if (!awaits && this.#payWait()) return true;
      held.length--;
      try {
        if (method === undefined) this.#owesWait = true;
        else this.awaited = apply(method, value, []);
        if (method !== undefined && awaits) return (this.#hasWaited = true);
      } catch (error) {
        this.fail(error);
      }
    }
    if (this.#payWait()) return true;
    if (this.#failed) throw this.#error;
    return false;
  }
}

module.exports = { Resources };
