// SHARE_ENV. Each thread keeps its own copy of the variables, tells the others of each write, and catches up before each read.
'use strict';
const { threadEnv } = require('../process/env.js');
const { Line } = require('./line.js');

/** @type {string | undefined} */
let channelName;

/** Writes come back to their sender too, so that every thread applies them in one order. @param {{ name: string, line: Line }} link */
function follow({ name, line }) {
  channelName = name;
  const { variables, traps } = /** @type {any} */ (threadEnv());
  const own = { ...traps };
  line.onMessage = ([key, value]) =>
    value === undefined ? own.deleteProperty(variables, key) : own.set(variables, key, value);
  line.setDelivering(true);
  for (const trap of /** @type {const} */ (['get', 'has', 'ownKeys', 'getOwnPropertyDescriptor'])) {
    traps[trap] = (/** @type {unknown[]} */ ...args) => (line.drain(), Reflect.apply(Reflect[trap], undefined, args));
  }
  for (const trap of ['set', 'defineProperty', 'deleteProperty']) {
    traps[trap] = (/** @type {object} */ target, /** @type {string | symbol} */ key, /** @type {unknown} */ given) => {
      const result = own[trap](target, key, given);
      if (typeof key === 'string') line.post([key, Object.hasOwn(variables, key) ? variables[key] : undefined]);
      return result;
    };
  }
}

/** @param {number} threadId @returns What a new worker follows. Copy the variables for it afterwards, so that it misses no write. */
function linkFor(threadId) {
  const name = channelName ?? `env ${threadId}`;
  if (channelName === undefined) follow({ name, line: Line.join(name, true) });
  return { name, line: Line.join(name, true) };
}

module.exports = { follow, linkFor };
