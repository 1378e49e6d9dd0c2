// SHARE_ENV. Each thread keeps its own copy of the variables, tells the others of each write, and catches up before each read.
'use strict';
const { threadEnv } = require('../process/env.js');
const { Line } = require('./line.js');

/** @typedef {import('./line.js').Line} Line */

/** @type {string | undefined} */
let channelName;

/**
 * Writes come back to their sender too, so that every thread applies them in one order.
 * @param {string} name @param {Line} line
 */
function follow(name, line) {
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

/** @param {number} threadId @returns {string} What a new worker joins, before its copy of the variables is made. */
function channelFor(threadId) {
  const name = channelName ?? `env ${threadId}`;
  if (channelName === undefined) follow(name, Line.join(name, true));
  return name;
}

module.exports = { channelFor, follow };
