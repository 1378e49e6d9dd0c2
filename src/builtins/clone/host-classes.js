// How each of the runtime's own classes is cloned or transferred. Their state is private, so a plain copy would be empty.
'use strict';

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
const port = (script, name) => ({
  script,
  name,
  save: (object, writer) => writer.attach(require(script).lineOf(object).handle),
  restore: (id, reader) => require(script).over(reader.attachments[id]),
  whyNotTransferable: (object) =>
    !require(script).lineOf(object).isOpen() && 'MessagePort in transfer list is already detached',
});

/** @param {string} name @returns {Host} */
const webStream = (name) => ({
  script: 'builtins/stream/web/library',
  name,
  save: (stream, writer) => require('./web-streams.js').save(stream, writer),
  restore: (saved, reader) => require('./web-streams.js').restore(saved, reader),
  release: (stream) => require('./web-streams.js').release(stream),
  whyNotTransferable: (stream) => require('./web-streams.js').isLocked(stream) && `Cannot transfer a locked ${name}`,
});

/**
 * @param {string} script @param {string} name
 * @param {(object: any, exports: any) => unknown} save
 * @param {(saved: any, exports: any) => object} restore
 * @returns {Host}
 */
const copied = (script, name, save, restore) => ({
  script,
  name,
  save: (object) => save(object, require(script)),
  restore: (saved) => restore(saved, require(script)),
});

/** @type {Host[]} */
const HOSTS = [
  port('builtins/worker_threads/line', 'Line'),
  port('builtins/worker_threads/message-port', 'MessagePort'),
  ...['ReadableStream', 'WritableStream', 'TransformStream'].map(webStream),
  {
    script: 'builtins/fs/file-handle',
    name: 'FileHandle',
    save: (handle) => handle.fd,
    restore: (fd) => require('../fs/file-handle.js').takeOver(fd),
    whyNotTransferable: (handle) =>
      require('../fs/file-handle.js').isInUse(handle) && 'Cannot transfer FileHandle while in use',
    release: (handle) => require('../fs/file-handle.js').giveAway(handle),
  },
  copied(
    'builtins/web/dom-exception',
    'DOMException',
    ({ message, name, stack }) => ({ message, name, stack }),
    ({ message, name, stack }, { DOMException }) => Object.assign(new DOMException(message, name), { stack }),
  ),
  {
    script: 'builtins/blob/index',
    name: 'Blob',
    save: (blob) => require('../blob/clone.js').save(blob),
    restore: (saved) => require('../blob/clone.js').restore(saved),
  },
  ...require('../crypto/cloning.js'),
  copied(
    'builtins/net/socket-address',
    'SocketAddress',
    (address) => address.toJSON(),
    (fields, { SocketAddress }) => new SocketAddress(fields),
  ),
  copied(
    'builtins/net/block-list',
    'BlockList',
    ({ rules }) => rules.toReversed(),
    (rules, { BlockList }) => {
      const list = new BlockList();
      list.fromJSON(rules);
      return list;
    },
  ),
  {
    script: 'builtins/clone/host-classes',
    name: 'WasmModule',
    save: (module, writer) => writer.attach(module),
    restore: (id, reader) => reader.attachments[id],
  },
  { script: 'builtins/url/url', name: 'URL' },
  { script: 'builtins/url/search-params', name: 'URLSearchParams' },
  { script: 'builtins/fetch/headers', name: 'Headers' },
  { script: 'builtins/fetch/request', name: 'Request' },
  { script: 'builtins/fetch/response', name: 'Response' },
  { script: 'builtins/fetch/form-data', name: 'FormData' },
  { script: 'builtins/perf_hooks/histogram', name: 'Histogram' },
];

module.exports = { HOSTS, WasmModule: /** @type {any} */ (globalThis).WebAssembly?.Module };
