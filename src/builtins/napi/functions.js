// The JS functions and classes that stand for an addon's callbacks.
'use strict';
const { constants, invoke } = binding('addons');
const { INVOKE_DIRECT_ARGUMENTS } = constants;

const [WRITABLE, ENUMERABLE, CONFIGURABLE] = [1, 2, 4];

/** A subclass adds its private fields to the object that it is given, even a frozen one. */
class Adopter {
  /** @param {object} object */
  constructor(object) {
    return object;
  }
}

/** A place on any object that only its two functions can see. */
function hiddenField() {
  return class Field extends Adopter {
    /** @type {unknown} */
    #value;

    /** @param {object} object @returns {any} */
    static get(object) {
      return #value in object ? object.#value : undefined;
    }

    /** @param {object} object @param {unknown} value */
    static add(object, value) {
      new Field(object).#value = value;
    }
  };
}

/** @typedef {ReturnType<typeof hiddenField>} Brand Marks the instances of one class. */

/** @typedef {[owner: object, address: number]} Held What addon_hold gives. */

const Attachment = hiddenField();

/** @param {object} object @returns {number} The address of what addons have attached to it, or 0. */
const attachmentOf = (object) => Attachment.get(object)?.[1] ?? 0;

/** @type {WeakMap<object, Brand>} */
const brands = new WeakMap();

/**
 * @param {Held} native @param {string} name
 * @param {Brand} [required] Addons unwrap a method's receiver without looking at it.
 * @param {Brand} [given] For what it constructs.
 */
function createFunction(native, name, required, given) {
  /** @this {any} @param {unknown[]} args */
  function call(...args) {
    const receiver = typeof this === 'object' && this !== null ? this : Object(this ?? globalThis);
    if (required !== undefined && !required.get(receiver)) throw new TypeError('Illegal invocation');
    if (given !== undefined && new.target !== undefined) given.add(receiver, true);
    const first = args.length > INVOKE_DIRECT_ARGUMENTS ? args : args[0];
    const attachment = attachmentOf(receiver);
    return invoke(native[1], receiver, new.target, args.length, attachment, first, args[1], args[2], args[3], args[4]);
  }
  return Object.defineProperty(call, 'name', { value: name });
}

/** @param {Held} native @param {string} name */
function createClass(native, name) {
  const brand = hiddenField();
  const type = createFunction(native, name, undefined, brand);
  brands.set(type, brand);
  return type;
}

/**
 * @param {object} target @param {string | symbol} key @param {number} attributes
 * @param {object | undefined} owner The class of a method.
 * @param {unknown} value @param {Held} [method] @param {Held} [getter] @param {Held} [setter]
 */
function defineProperty(target, key, attributes, owner, value, method, getter, setter) {
  const shared = { enumerable: Boolean(attributes & ENUMERABLE), configurable: Boolean(attributes & CONFIGURABLE) };
  if (getter || setter) {
    const [get, set] = [getter, setter].map((native) => native && createFunction(native, ''));
    return Reflect.defineProperty(target, key, { ...shared, get, set });
  }
  if (method) value = createFunction(method, typeof key === 'string' ? key : '', owner && brands.get(owner));
  return Reflect.defineProperty(target, key, { ...shared, value, writable: Boolean(attributes & WRITABLE) });
}

module.exports = {
  CONFIGURABLE,
  ENUMERABLE,
  WRITABLE,
  attach: Attachment.add,
  attachmentOf,
  createClass,
  createFunction,
  defineProperty,
};
