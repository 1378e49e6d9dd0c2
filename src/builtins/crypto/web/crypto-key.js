// CryptoKey.
'use strict';
const { errors } = require('../data.js');
const { defineInterface } = require('./support.js');

/**
 * @typedef {object} Slots What a program sees are copies, so it cannot change these.
 * @property {import('../key.js').Key} key
 * @property {Record<string, any>} algorithm
 * @property {string[]} usages
 * @property {boolean} extractable
 */

const MADE_HERE = Symbol('madeHere');

/** @param {Slots['algorithm']} algorithm */
function copyAlgorithm(algorithm) {
  const { hash, publicExponent } = algorithm;
  return {
    ...algorithm,
    ...(hash && { hash: { ...hash } }),
    ...(publicExponent && { publicExponent: publicExponent.slice() }),
  };
}

/** @type {(value: unknown) => Slots | undefined} */
let slotsOf;

/** @param {unknown} self */
function ownSlots(self) {
  const slots = slotsOf(self);
  if (slots === undefined) throw errors().invalidThis('CryptoKey');
  return slots;
}

class CryptoKey {
  /** @type {Slots} */
  #slots;
  /** @type {object | undefined} */
  #algorithm;
  /** @type {string[] | undefined} */
  #usages;

  static {
    slotsOf = (value) => (typeof value === 'object' && value !== null && #slots in value ? value.#slots : undefined);
  }

  /** @param {any[]} args */
  constructor(...args) {
    if (args[0] !== MADE_HERE) throw errors().illegalConstructor();
    this.#slots = args[1];
  }

  get type() {
    return ownSlots(this).key.type;
  }

  get extractable() {
    return ownSlots(this).extractable;
  }

  get algorithm() {
    const { algorithm } = ownSlots(this);
    return (this.#algorithm ??= copyAlgorithm(algorithm));
  }

  get usages() {
    const { usages } = ownSlots(this);
    return (this.#usages ??= [...usages]);
  }

  /** @param {number} depth @param {any} options @param {Function} inspect */
  [Symbol.for('nodejs.util.inspect.custom')](depth, options, inspect) {
    if (depth < 0) return this;
    const { key, extractable, algorithm, usages } = ownSlots(this);
    const shown = { type: key.type, extractable, algorithm, usages };
    return `CryptoKey ${inspect(shown, { ...options, depth: options.depth == null ? null : options.depth - 1 })}`;
  }
}
defineInterface(CryptoKey);

/** @param {Slots} slots */
const toCryptoKey = (slots) => new CryptoKey(MADE_HERE, slots);

module.exports = { CryptoKey, ownSlots, slotsOf, toCryptoKey };
