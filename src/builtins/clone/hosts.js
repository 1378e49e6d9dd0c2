// The runtime's own objects in a message, and the transfer list.
'use strict';
const { dataCloneError, marks } = require('./message.js');
const { TAG } = require('./wire.js');
const { proxyTarget } = binding('heap');

/**
 * @typedef {object} Host
 * @property {string} script What exports the class. Until it has loaded, no instance can exist.
 * @property {string} name
 * @property {(object: any, writer: any) => unknown} [save] Gives what is cloned in its place. Without it, cloning is refused.
 * @property {(saved: any, reader: any) => object} [restore]
 * @property {(object: any) => string | false} [whyNotTransferable] Only for a class that must be transferred.
 * @property {(object: any) => void} [release] Runs once the whole value has been written.
 */

/** @param {string} script @param {string} name @returns {Host} For a class that has `lineOf` and `over` beside it. */
const portHost = (script, name) => ({
  script,
  name,
  save: (port, writer) => writer.attach(require(script).lineOf(port).handle),
  restore: (id, reader) => require(script).over(reader.attachments[id]),
  whyNotTransferable: (port) => !require(script).lineOf(port).isOpen() && 'MessagePort in transfer list is already detached',
});

/** @type {Host[]} */
const HOSTS = [
  portHost('builtins/worker_threads/line', 'Line'),
  portHost('builtins/worker_threads/message-port', 'MessagePort'),
  {
    script: 'builtins/web/dom-exception',
    name: 'DOMException',
    save: ({ message, name, stack }) => [message, name, stack],
    restore: ([message, name, stack]) =>
      Object.assign(new (require('../web/dom-exception.js').DOMException)(message, name), { stack }),
  },
  {
    script: 'builtins/fs/file-handle',
    name: 'FileHandle',
    save: (handle) => handle.fd,
    restore: (fd) => require('../fs/file-handle.js').takeOver(fd),
    whyNotTransferable: (handle) =>
      require('../fs/file-handle.js').isInUse(handle) && 'The FileHandle cannot be transferred while in use',
    release: (handle) => require('../fs/file-handle.js').giveAway(handle),
  },
  ...require('../crypto/cloning.js'),
  { script: 'builtins/url/url', name: 'URL' },
  { script: 'builtins/url/search-params', name: 'URLSearchParams' },
  {
    script: 'builtins/blob/index',
    name: 'Blob',
    save: (blob) => require('../blob/clone.js').save(blob),
    restore: (saved) => require('../blob/clone.js').restore(saved),
  },
  ...['ReadableStream', 'WritableStream', 'TransformStream'].map((name) => ({ script: 'web-streams-polyfill', name })),
];

/** @type {WeakMap<object, number>} An index into HOSTS, or -1, by prototype. */
const knownPrototypes = new WeakMap();

/** @param {object} object */
function indexOfHost(object) {
  const prototype = proxyTarget(object) === undefined ? Object.getPrototypeOf(object) : null;
  if (prototype === null) return -1;
  let index = knownPrototypes.get(prototype);
  if (index === undefined) {
    index = HOSTS.findIndex(({ script, name }) => require.loaded(script)?.[name]?.prototype.isPrototypeOf(object));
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
  return item.detached && 'ArrayBuffer at index 0 is already detached';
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
