// Joins a realm's Atomics and WebAssembly to the loop.
'use strict';
const { defineLazy } = require('../../runtime/lazy.js');

/** @param {Function} start The engine compiles on threads of its own, which the loop knows nothing of. */
function keepingLoopAlive(start) {
  const { hold } = binding('runtime');
  const { [start.name]: wrapped } = {
    /** @param {unknown} source @param {unknown[]} rest */
    [start.name](source, ...rest) {
      const promise = start(source, ...rest);
      hold(1);
      return promise.finally(() => hold(-1));
    },
  };
  return wrapped;
}

/** @param {any} global */
function joinToLoop(global) {
  // Changing a property of either makes the engine create all of its members, so that waits for their first use.
  const { Atomics, WebAssembly } = global;
  defineLazy(
    global,
    'Atomics',
    () => {
      for (const name of ['wait', 'waitAsync', 'notify']) defineLazy(Atomics, name, () => require('./index.js')[name], false);
      return Atomics;
    },
    false,
  );
  // An engine that may not compile code has no WebAssembly.
  if (!WebAssembly) return;
  defineLazy(
    global,
    'WebAssembly',
    () => {
      for (const name of ['compile', 'instantiate']) WebAssembly[name] = keepingLoopAlive(WebAssembly[name]);
      return WebAssembly;
    },
    false,
  );
}

module.exports = { joinToLoop };
