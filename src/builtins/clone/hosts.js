// The runtime's own objects in a message, and the transfer list.
'use strict';
const { HOSTS } = require('./host-classes.js');
const { dataCloneError, marks } = require('./pack.js');
const { TAG } = require('./wire.js');
const { proxyTarget } = binding('heap');

/** @typedef {import('./host-classes.js').Host} Host */

class NoClass {}

/** @type {WeakMap<object, number>} An index into HOSTS, or -1, by prototype. */
const knownPrototypes = new WeakMap();

/** @param {object} object */
function indexOfHost(object) {
  const prototype = proxyTarget(object) === undefined ? Object.getPrototypeOf(object) : null;
  if (prototype === null) return -1;
  let index = knownPrototypes.get(prototype);
  if (index === undefined) {
    index = HOSTS.findIndex(({ script, name }) => object instanceof (require.loaded(script)?.[name] ?? NoClass));
    knownPrototypes.set(prototype, index);
  }
  return index;
}

/** @param {any} writer @param {object} object @returns {boolean} Whether it was one of ours. */
function writeHost(writer, object) {
  const index = indexOfHost(object);
  const isMarked = marks.uncloneable?.has(object) && Object.prototype.toString.call(object) !== '[object ArrayBuffer]';
  if (index < 0 && !isMarked) return false;
  const host = HOSTS[index];
  if (isMarked || host.save === undefined) throw dataCloneError('Cannot clone object of unsupported type.');
  if (host.whyNotTransferable && !writer.transferred?.has(object)) {
    throw dataCloneError('Object that needs transfer was found in message but not listed in transferList');
  }
  writer.remember(object);
  writer.tagged(TAG.HOST, index + 1);
  writer.value(host.save(object, writer));
  return true;
}

/** @param {any} reader @param {number} index */
function readHost(reader, index) {
  const id = reader.objects.push(undefined) - 1;
  return (reader.objects[id] = HOSTS[index].restore?.(reader.value(), reader));
}

/** @param {any} item @param {Host | undefined} host @returns {string | false} */
function whyNotTransferable(item, host) {
  if (marks.untransferable?.has(item) || require.loaded('builtins/buffer/memory')?.isPool(item)) {
    return 'Cannot transfer object of unsupported type.';
  }
  if (host?.whyNotTransferable) return host.whyNotTransferable(item);
  if (!require('util/types').isArrayBuffer(item) || require('../../engine/handover.js').isShared(item)) {
    return 'Found invalid object in transferList';
  }
  return item.detached && 'An ArrayBuffer in the transfer list is already detached';
}

/** @param {any} writer @param {unknown} value @param {any[]} list */
function writeTransferring(writer, value, list) {
  const hosts = list.map((item) => (Object(item) === item ? HOSTS[indexOfHost(item)] : undefined));
  function checkAll() {
    for (let at = 0; at < list.length; at++) {
      const problem = whyNotTransferable(list[at], hosts[at]);
      if (problem) throw dataCloneError(problem);
    }
  }
  checkAll();
  writer.transferred = new Map();
  list.forEach((item, at) => {
    if (writer.transferred.has(item))
      throw dataCloneError(`Transfer list contains duplicate ${hosts[at]?.name ?? 'ArrayBuffer'}`);
    writer.transferred.set(item, hosts[at] ? undefined : writer.attach(item));
  });
  const objects = list.filter((_, at) => hosts[at]);
  writer.varint(objects.length);
  for (const object of objects) writer.value(object);
  writer.value(value);
  // A getter may have closed or detached one.
  checkAll();
  list.forEach((item, at) => hosts[at]?.release?.(item));
}

module.exports = { readHost, writeHost, writeTransferring };
