// Node's globals. Each loads its script when it is first read.
'use strict';
const { defineLazy } = require('../runtime/lazy.js');

// By the script that exports them.
const GLOBALS = {
  buffer: 'Buffer atob btoa Blob File',

  timers: 'setTimeout setInterval setImmediate clearTimeout clearInterval clearImmediate',

  'builtins/url/url': 'URL',
  'builtins/url/search-params': 'URLSearchParams',

  'builtins/web/dom-exception': 'DOMException',
  'builtins/web/event-target': 'Event EventTarget CustomEvent',
  'builtins/web/abort': 'AbortController AbortSignal',
  'builtins/web/navigator': 'navigator Navigator',

  'builtins/encoding/index': 'TextEncoder TextDecoder',

  'stream/web':
    'ReadableStream ReadableStreamDefaultReader ReadableStreamBYOBReader ReadableStreamBYOBRequest ' +
    'ReadableByteStreamController ReadableStreamDefaultController WritableStream WritableStreamDefaultController ' +
    'WritableStreamDefaultWriter TransformStream TransformStreamDefaultController ByteLengthQueuingStrategy ' +
    'CountQueuingStrategy TextEncoderStream TextDecoderStream CompressionStream DecompressionStream',

  'builtins/fetch/index': 'fetch',
  'builtins/fetch/headers': 'Headers',
  'builtins/fetch/request': 'Request',
  'builtins/fetch/response': 'Response',
  'builtins/fetch/form-data': 'FormData',
  'builtins/websocket/index': 'WebSocket CloseEvent ErrorEvent',

  'builtins/clone/index': 'structuredClone',
  'builtins/web/message-event': 'MessageEvent',
  worker_threads: 'MessageChannel MessagePort BroadcastChannel',

  'builtins/crypto/web/index': 'crypto Crypto CryptoKey SubtleCrypto',

  perf_hooks:
    'performance Performance PerformanceEntry PerformanceMark PerformanceMeasure PerformanceObserver ' +
    'PerformanceObserverEntryList PerformanceResourceTiming',
};

for (const [script, names] of Object.entries(GLOBALS)) {
  // As on the web, classes are not enumerable.
  for (const name of names.split(' ')) defineLazy(globalThis, name, () => require(script)[name], name[0] >= 'a');
}
for (const name of ['console', 'process']) defineLazy(globalThis, name, () => require(name), false);

Object.assign(globalThis, { global: globalThis, queueMicrotask: require('../runtime/dispatch.js').queueMicrotask });
Object.defineProperty(globalThis, Symbol.toStringTag, { value: 'global', configurable: true });

const { state } = require('../runtime/dispatch.js');
state.onUncaught = (error, fromPromise) => require('./process/uncaught.js').handleUncaught(error, fromPromise);
state.onRejection = (promise, reason) => require('./process/rejections.js').onRejection(promise, reason);
require('./atomics/background.js').joinToLoop(globalThis);
