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
function joinToLoop({ Atomics, WebAssembly }) {
  for (const name of ['wait', 'waitAsync', 'notify']) defineLazy(Atomics, name, () => require('./index.js')[name], false);
  // An engine that may not compile code has no WebAssembly.
  if (WebAssembly) for (const name of ['compile', 'instantiate']) WebAssembly[name] = keepingLoopAlive(WebAssembly[name]);
}

module.exports = { joinToLoop };
