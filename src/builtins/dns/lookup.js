// Names and addresses from the system's resolver. Builtins that need no more of node:dns may require this file alone.
'use strict';
const { nextTick } = require('../../runtime/dispatch.js');
const { optionValues } = require('../../runtime/settings.js');
const {
  validateBoolean,
  validateFunction,
  validateNumber,
  validateOneOf,
  validateString,
} = require('../../runtime/validate.js');
const { isIP, validatePort } = require('../net/ip.js');
const native = binding('lookup');
const { ADDRCONFIG, ALL, V4MAPPED } = native.constants;
const errors = () => require('../../runtime/errors.js');

const ORDERS = ['verbatim', 'ipv4first', 'ipv6first'];
let defaultOrder = optionValues('--dns-result-order').at(-1) ?? 'verbatim';

/** @param {string} dnsOrder */
function setDefaultResultOrder(dnsOrder) {
  validateOneOf(dnsOrder, 'dnsOrder', ORDERS);
  defaultOrder = dnsOrder;
}

const getDefaultResultOrder = () => defaultOrder;

/** @typedef {{ family: number, hints: number, all: boolean, order: string }} LookupOptions */

/** @param {any} options @returns {LookupOptions} */
function lookupOptions(options) {
  if (typeof options === 'number') {
    validateOneOf(options, 'family', [0, 4, 6]);
    return { family: options, hints: 0, all: false, order: defaultOrder };
  }
  if (options !== undefined && typeof options !== 'object') throw errors().invalidArgType('options', 'integer|object', options);
  const hints = options?.hints ?? 0;
  validateNumber(hints, 'options.hints');
  if (hints & ~(ADDRCONFIG | ALL | V4MAPPED)) throw errors().invalidArgValue('hints', hints >>> 0);
  const named = options?.family ?? 0;
  const family = named === 'IPv4' ? 4 : named === 'IPv6' ? 6 : named;
  validateOneOf(family, 'options.family', [0, 4, 6]);
  const all = options?.all ?? false;
  validateBoolean(all, 'options.all');
  const verbatim = options?.verbatim ?? undefined;
  if (verbatim !== undefined) validateBoolean(verbatim, 'options.verbatim');
  const order = options?.order ?? (verbatim === undefined ? defaultOrder : verbatim ? 'verbatim' : 'ipv4first');
  validateOneOf(order, 'options.order', ORDERS);
  return { family, hints: hints | 0, all, order };
}

/** @param {string} value @param {string} name */
function checkName(value, name) {
  validateString(value, name);
  if (value.includes('\0')) throw errors().invalidArgValue(name, value, 'must be a string without null bytes');
}

/** @param {any} hostname */
function checkHostname(hostname) {
  if (!hostname) throw errors().invalidArgValue('hostname', hostname, 'must be a non-empty string');
  checkName(hostname, 'hostname');
}

/** @param {string} hostname @param {LookupOptions} options @param {Function} callback */
function findAddresses(hostname, { family, hints, all, order }, callback) {
  const literalFamily = isIP(hostname);
  if (literalFamily !== 0) {
    if (all) return nextTick(callback, null, [{ address: hostname, family: literalFamily }]);
    return nextTick(callback, null, hostname, literalFamily);
  }
  native.lookup(hostname, family, hints, (/** @type {unknown} */ error, /** @type {string | number} */ answers) => {
    if (typeof answers !== 'string')
      return callback(error ?? require('./errors.js').dnsError(answers, 'getaddrinfo', hostname));
    const found = answers.split(' ').map((address) => ({ address, family: address.includes(':') ? 6 : 4 }));
    if (order !== 'verbatim') found.sort((a, b) => (order === 'ipv4first' ? a.family - b.family : b.family - a.family));
    return all ? callback(null, found) : callback(null, found[0].address, found[0].family);
  });
}

/** @param {string} hostname @param {any} options @param {any} [callback] */
function lookup(hostname, options, callback) {
  if (typeof options === 'function') [options, callback] = [undefined, options];
  validateFunction(callback, 'callback');
  const settings = lookupOptions(options);
  checkHostname(hostname);
  findAddresses(hostname, settings, callback);
  return {};
}

/** @param {string} address @param {any} port */
function checkService(address, port) {
  if (typeof address !== 'string' || isIP(address) === 0) throw errors().invalidArgValue('address', address);
  validatePort(port);
}

/** @param {string} address @param {number | string} port @param {Function} callback */
function lookupService(address, port, callback) {
  if (arguments.length !== 3) throw errors().missingArgs('address', 'port', 'callback');
  checkService(address, port);
  validateFunction(callback, 'callback');
  native.lookupService(address, +port, (/** @type {unknown} */ error, /** @type {string | number} */ answers) => {
    if (typeof answers === 'string') return callback(null, ...answers.split(' '));
    return callback(error ?? require('./errors.js').dnsError(answers, 'getnameinfo', address));
  });
  return {};
}

/** The forms that return a promise. They throw, rather than reject, on most bad arguments. */
const promises = {
  /** @param {string} hostname @param {any} [options] */
  lookup(hostname, options) {
    if (hostname) checkHostname(hostname);
    const settings = lookupOptions(options);
    return new Promise((resolve, reject) => {
      checkHostname(hostname);
      findAddresses(hostname, settings, (/** @type {unknown} */ error, /** @type {unknown} */ address, family = 0) =>
        error ? reject(error) : resolve(settings.all ? address : { address, family }),
      );
    });
  },

  /** @param {string} address @param {number | string} port */
  lookupService(address, port) {
    if (arguments.length !== 2) throw errors().missingArgs('address', 'port');
    checkService(address, port);
    return new Promise((resolve, reject) => {
      lookupService(address, port, (/** @type {unknown} */ error, hostname = '', service = '') =>
        error ? reject(error) : resolve({ hostname, service }),
      );
    });
  },
};

for (const [name, original] of Object.entries({ lookup, lookupService })) {
  Object.defineProperty(original, Symbol.for('nodejs.util.promisify.custom'), { value: /** @type {any} */ (promises)[name] });
}

module.exports = { checkName, getDefaultResultOrder, lookup, lookupService, promises, setDefaultResultOrder };
