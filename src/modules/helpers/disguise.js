// Keeps the rewrite, and the methods that it replaces, out of Function.prototype.toString.
'use strict';
const { apply, defineProperty } = Reflect;

/** @type {WeakMap<object, Function>} */
const replaced = new WeakMap();
const originalOf = replaced.get.bind(replaced);

/**
 * Puts `replacement` in a method's place, unless the program has frozen that.
 * @param {any} owner
 * @param {string} name
 * @param {Function} replacement
 */
function disguise(owner, name, replacement) {
  replaced.set(replacement, owner[name]);
  defineProperty(owner, name, { value: replacement });
}

/**
 * @param {any} owner
 * @param {string} name
 * @param {(original: Function, self: any, args: any[]) => unknown} around
 */
function replaceMethod(owner, name, around) {
  const original = owner[name];
  const { [name]: replacement } = {
    /** @param {unknown[]} args */
    [name](...args) {
      return around(original, this, args);
    },
  };
  defineProperty(replacement, 'length', { value: original.length });
  disguise(owner, name, replacement);
}

/** @param {Function} functionPrototype Of one realm. */
function showOriginals(functionPrototype) {
  const { originalText } = binding('parser');
  replaceMethod(functionPrototype, 'toString', (toString, self) => originalText(apply(toString, originalOf(self) ?? self, [])));
}

module.exports = { disguise, replaceMethod, showOriginals };
