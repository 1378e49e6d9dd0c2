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

/**
 * @param {object} target
 * @param {string} folder A path under src/.
 * @param {Record<string, string>} parts For each script of the folder, the exports to take from it, with spaces between them.
 */
function defineLazyParts(target, folder, parts) {
  for (const [script, names] of Object.entries(parts)) {
    for (const name of names.split(' ')) defineLazy(target, name, () => require(`${folder}/${script}`)[name]);
  }
}

module.exports = { defineLazy, defineLazyParts };
