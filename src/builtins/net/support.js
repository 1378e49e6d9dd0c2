// What sockets and servers share: their argument forms, errors and diagnostics channels.
'use strict';
const streamBase = require('../stream/base.js');

const errors = () => require('../../runtime/errors.js');
const kNormalized = Symbol('normalizedArgs');

/** @param {unknown} value */
const isPath = (value) => typeof value === 'string' && !(Number(value) >= 0);

/**
 * Reads (options), (path) or (port, host), each followed by an optional callback.
 * @param {any[]} args
 * @returns {[options: any, callback: any]}
 */
function normalizeArgs(args) {
  const [first, second] = args;
  if (Array.isArray(first) && kNormalized in first) return /** @type {any} */ (first);
  /** @type {any} */
  let options = {};
  if (typeof first === 'object' && first !== null) options = first;
  else if (isPath(first)) options = { path: first };
  else if (args.length > 0) options = typeof second === 'string' ? { port: first, host: second } : { port: first };
  const last = args.at(-1);
  return Object.assign(/** @type {[any, any]} */ ([options, typeof last === 'function' ? last : null]), {
    [kNormalized]: true,
  });
}

/** @param {string} code @param {string} message @param {ErrorConstructor} Kind */
const netError = (code, message, Kind = Error) => errors().codedError(Kind, code, message);

/** @param {number} errno @param {string} syscall */
const syscallError = (errno, syscall) => errors().syscallError(errno, syscall);

/** @param {number} errno @param {string} syscall @param {string} address @param {number} [port] */
function addressError(errno, syscall, address, port) {
  const error = errors().syscallError(errno, syscall, port ? `${address}:${port}` : address);
  return Object.assign(error, { address }, port ? { port } : null);
}

/** @param {string} message */
const connectionReset = (message) => Object.assign(new Error(message), { code: 'ECONNRESET' });

const builtins = /** @type {{ loaded(id: string): any }} */ (/** @type {unknown} */ (require));

/**
 * No channel can have a subscriber until a program has loaded diagnostics_channel, so nothing here loads it.
 * @param {string} name
 * @returns {() => { publish(message: object): void } | undefined} Gives the channel while it has subscribers.
 */
function watchedChannel(name) {
  /** @type {any} */
  let channel;
  return () => {
    channel ??= builtins.loaded('builtins/diagnostics_channel/index')?.channel(name);
    return channel?.hasSubscribers ? channel : undefined;
  };
}

/** @param {object} prototype @param {Record<string | symbol, any> & ThisType<any>} members */
const defineMembers = (prototype, members) => streamBase.defineMembers(/** @type {any} */ ({ prototype }), members);

const LONGEST_TIMEOUT = 2 ** 31 - 1;

/** @param {any} ms @param {string} name @returns {number} */
function validateTimeout(ms, name) {
  if (typeof ms !== 'number') throw errors().invalidArgType(name, 'number', ms);
  if (ms < 0 || !Number.isFinite(ms)) throw errors().outOfRange(name, 'a non-negative finite number', ms);
  if (ms <= LONGEST_TIMEOUT) return ms;
  const warning = `${ms} does not fit into a 32-bit signed integer.\nTimer duration was truncated to ${LONGEST_TIMEOUT}.`;
  require('process').emitWarning(warning, 'TimeoutOverflowWarning');
  return LONGEST_TIMEOUT;
}

module.exports = {
  addressError,
  connectionReset,
  defineMembers,
  errors,
  inherit: streamBase.extend,
  isPath,
  netError,
  normalizeArgs,
  syscallError,
  validateTimeout,
  watchedChannel,
};
