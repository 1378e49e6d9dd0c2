// What the tab key offers. It reads the variable that a path starts with, and calls no getter or proxy trap after that.
'use strict';
const { isProxy } = require('util').types;
const { builtinModules } = require('../../modules/builtin-names.js');

const KEYWORDS =
  'async await break catch class const continue delete else false finally for function instanceof let new null return switch this throw true try typeof while yield'.split(
    ' ',
  );
const NAME = /^[\p{ID_Start}$_][\p{ID_Continue}$]*$/u;
const LONG_LIST = 10_000;

/** @param {any} value @returns {any[]} It and its prototypes. */
const chainOf = (value) => (value == null || isProxy(value) ? [] : [Object(value), ...chainOf(Object.getPrototypeOf(value))]);

/** @param {any} value */
function namesOf(value) {
  const isLong =
    (Array.isArray(value) || ArrayBuffer.isView(value) || typeof value === 'string') &&
    Reflect.get(Object(value), 'length') > LONG_LIST;
  return chainOf(value)
    .slice(Number(isLong))
    .flatMap((object) => Object.getOwnPropertyNames(object));
}

/** @param {any} value @param {string} name */
function peek(value, name) {
  const descriptor = chainOf(value)
    .map((object) => Object.getOwnPropertyDescriptor(object, name))
    .find(Boolean);
  return descriptor?.value;
}

/** @param {string[]} words @param {string} typed @returns {[string[], string]} */
const offer = (words, typed) => [[...new Set(words)].filter((word) => word.startsWith(typed)).sort(), typed];

/**
 * @param {string} line
 * @param {{ commands: string[], variables: string[], read(name: string): unknown }} scope
 * @returns {[string[], string]}
 */
function completionsOf(line, { commands, variables, read }) {
  if (/^\s*\.\w*$/.test(line)) return offer(commands, line.trim().slice(1));
  const request = /\b(?:require|import)\(\s*['"`]([\w:/]*)$/.exec(line)?.[1];
  if (request !== undefined)
    return offer(
      builtinModules.flatMap((name) => [name, name.replace(/^(node:)?/, 'node:')]),
      request,
    );
  const typed = /[\p{ID_Continue}$.]*$/u.exec(line.slice(-1000))?.[0] ?? '';
  const path = typed.split('.').slice(0, -1);
  if (path.length === 0)
    return offer(
      [...namesOf(read('globalThis')), ...variables, ...KEYWORDS].filter((name) => NAME.test(name)),
      typed,
    );
  if (!path.every((name) => NAME.test(name))) return [[], typed];
  const names = namesOf(path.slice(1).reduce(peek, read(path[0]))).filter((name) => NAME.test(name));
  return offer(
    names.map((name) => `${path.join('.')}.${name}`),
    typed,
  );
}

module.exports = { completionsOf };
