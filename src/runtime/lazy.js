'use strict';
const { defineProperty } = Object;

/**
 * Defines a property that is loaded when it is first read, and is an ordinary one from then on.
 * @param {object} target
 * @param {string} name
 * @param {() => unknown} load
 */
function defineLazy(target, name, load, enumerable = true) {
  /** @param {object} receiver @param {unknown} value */
  const settle = (receiver, value) =>
    Reflect.defineProperty(receiver, name, { value, writable: true, configurable: true, enumerable });
  defineProperty(target, name, {
    configurable: true,
    enumerable,
    get() {
      const value = load();
      settle(target, value);
      return value;
    },
    set(value) {
      settle(this ?? target, value);
    },
  });
}

module.exports = { defineLazy };
