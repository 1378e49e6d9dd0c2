// An EventTarget that also has an EventEmitter's methods. A listener added through those gets the value, not an event.
'use strict';
const { nextTick } = require('../../runtime/dispatch.js');
const { CustomEvent, EventTarget, fireEvent, registryOf } = require('../web/event-target.js');

/** @type {WeakMap<object, unknown>} */
const valuesOfEvents = new WeakMap();

/** @param {unknown} target @returns {any} */
function listenersOf(target) {
  return registryOf(target) ?? raise(require('../../runtime/errors.js').invalidThis('NodeEventTarget'));
}

/** @param {unknown} error */
function raise(error) {
  throw error;
}

/** @param {any} target @param {string} type @param {unknown} listener */
const findPlain = (target, type, listener) =>
  listenersOf(target)
    .lists.get(type)
    ?.find((/** @type {any} */ entry) => entry.plain === listener);

/** @param {any} target @param {unknown} type @param {Function} plain @param {boolean} once */
function addPlain(target, type, plain, once) {
  if (typeof plain !== 'function') throw require('../../runtime/errors.js').invalidArgType('listener', 'EventListener', plain);
  const callback = (/** @type {object} */ event) =>
    plain.call(target, valuesOfEvents.has(event) ? valuesOfEvents.get(event) : event);
  if (!findPlain(target, `${type}`, plain))
    listenersOf(target).add(target, `${type}`, { callback, capture: false, once, plain });
  return target;
}

/** @param {any[]} list */
function areAllPlain(list) {
  for (let at = 0; at < list.length; at++) if (list[at].plain === undefined) return false;
  return true;
}

/**
 * @param {object} target @param {string} type @param {unknown} value
 * @param {(type: string, value: any, extra: any) => any} makeEvent Called only if some listener needs an event.
 * @param {unknown} [extra]
 */
function emitValue(target, type, value, makeEvent, extra) {
  const registry = listenersOf(target);
  const list = registry.lists.get(type);
  if (list === undefined) return false;
  if (!areAllPlain(list)) {
    const event = makeEvent(type, value, extra);
    valuesOfEvents.set(event, value);
    fireEvent(target, event);
    return true;
  }
  for (let at = 0, count = list.length; at < count; at++) {
    const listener = list[at];
    if (listener.isRemoved) continue;
    if (listener.once) registry.remove(type, listener);
    try {
      listener.plain.call(target, value);
    } catch (error) {
      nextTick(raise, error);
    }
  }
  return true;
}

class EmitterTarget extends EventTarget {
  /** @param {string} type @param {Function} listener */
  on(type, listener) {
    return addPlain(this, type, listener, false);
  }
  /** @param {string} type @param {Function} listener */
  once(type, listener) {
    return addPlain(this, type, listener, true);
  }
  /** @param {string} type @param {Function} listener */
  off(type, listener) {
    const registry = listenersOf(this);
    registry.remove(`${type}`, findPlain(this, `${type}`, listener) ?? registry.find(`${type}`, listener, false));
    return this;
  }
  /** @param {string} [type] */
  removeAllListeners(type) {
    const registry = listenersOf(this);
    for (const name of type === undefined ? this.eventNames() : [`${type}`]) {
      for (const listener of registry.lists.get(name) ?? []) registry.remove(name, listener);
    }
    return this;
  }
  /** @param {string} type @param {unknown} value */
  emit(type, value) {
    require('../../runtime/validate.js').validateString(type, 'type');
    return emitValue(this, type, value, () => new CustomEvent(type, { detail: value }));
  }
  eventNames() {
    return [...listenersOf(this).lists.keys()];
  }
  /** @param {string} type */
  listenerCount(type) {
    return listenersOf(this).lists.get(`${type}`)?.length ?? 0;
  }
  getMaxListeners() {
    return listenersOf(this).limit;
  }
  /** @param {number} limit */
  setMaxListeners(limit) {
    require('events').setMaxListeners(limit, this);
  }
}
const { on, off } = EmitterTarget.prototype;
for (const [name, value] of Object.entries({ addListener: on, removeListener: off })) {
  Object.defineProperty(EmitterTarget.prototype, name, { value, writable: true, configurable: true });
}

module.exports = { EmitterTarget, emitValue };
